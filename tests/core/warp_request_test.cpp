#include "core/trace/warp_request.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <random>
#include <set>

namespace seamscope::test {
namespace {

WarpRequest requestOf(std::uint32_t bytes, const std::function<int(int)>& elementOf,
                      std::uint32_t active = ~0U) {
  WarpRequest request{active, bytes};
  forEachLane(active, [&](int lane) { request.offsets[lane] = std::int64_t{elementOf(lane)} * bytes; });
  return request;
}

std::pair<int, int> pairOf(Transactions transactions) {
  return {transactions.made, transactions.fewest};
}

TEST(WarpRequests, SectorsFollowWidthAlignmentAndStride) {
  const auto sectors = [](std::uint32_t bytes, int first, int stride, std::uint32_t active = ~0U) {
    return pairOf(sectorsOf(requestOf(
        bytes, [=](int lane) { return first + stride * lane; }, active)));
  };
  EXPECT_EQ(sectors(1, 0, 1), std::pair(1, 1));
  EXPECT_EQ(sectors(4, 0, 1), std::pair(4, 4));
  EXPECT_EQ(sectors(4, 1, 1), std::pair(5, 4));
  EXPECT_EQ(sectors(16, 0, 1), std::pair(16, 16));
  EXPECT_EQ(sectors(1, 0, 3), std::pair(3, 1));
  EXPECT_EQ(sectors(4, 0, 500), std::pair(32, 4));
  EXPECT_EQ(sectors(4, 31, -1), std::pair(4, 4));
  EXPECT_EQ(sectors(4, 7, 0), std::pair(1, 1));
  EXPECT_EQ(sectors(4, 0, 1, 0xFF00), std::pair(1, 1));
}

TEST(WarpRequests, PassesFollowBanksBroadcastsAndWidth) {
  const auto passes = [](std::uint32_t bytes, const std::function<int(int)>& elementOf) {
    return pairOf(passesOf(requestOf(bytes, elementOf)));
  };
  EXPECT_EQ(passes(4, [](int lane) { return lane; }), std::pair(1, 1));
  EXPECT_EQ(passes(4, [](int lane) { return 2 * lane; }), std::pair(2, 1));
  EXPECT_EQ(passes(4, [](int lane) { return 32 * lane; }), std::pair(32, 1));
  EXPECT_EQ(passes(4, [](int lane) { return 33 * lane; }), std::pair(1, 1));
  EXPECT_EQ(passes(4, [](int) { return 5; }), std::pair(1, 1));
  EXPECT_EQ(passes(1, [](int lane) { return lane; }), std::pair(1, 1));
  EXPECT_EQ(passes(1, [](int lane) { return 32 * lane; }), std::pair(8, 1));
  EXPECT_EQ(passes(8, [](int lane) { return lane; }), std::pair(2, 2));
  EXPECT_EQ(passes(8, [](int lane) { return lane / 2; }), std::pair(1, 1));
  EXPECT_EQ(passes(8, [](int lane) { return 2 * lane; }), std::pair(4, 2));
  EXPECT_EQ(passes(16, [](int lane) { return lane; }), std::pair(4, 4));
}

TEST(WarpRequests, NoPassTakesTwoWordsOfOneBank) {
  std::mt19937 random(19);
  for (int trial = 0; trial < 500; ++trial) {
    const WarpRequest request = requestOf(
        1U << random() % 5, [&](int) { return static_cast<int>(random() % 200); },
        static_cast<std::uint32_t>(random()) | 1);
    std::array<int, lanesPerWarp> passOfLane{};
    const Transactions passes = passesOf(request, &passOfLane);
    std::map<std::pair<int, std::int64_t>, std::int64_t> words;
    std::set<int> used;
    forEachLane(request.active, [&](int lane) {
      const std::int64_t word = request.offsets[lane] / bankBytes;
      EXPECT_EQ(words.try_emplace({passOfLane[lane], word % bankCount}, word).first->second, word) << trial;
      used.insert(passOfLane[lane]);
    });
    EXPECT_EQ(std::ssize(used), passes.made) << trial;
    EXPECT_LE(passes.fewest, passes.made) << trial;
  }
}

}  // namespace
}  // namespace seamscope::test
