// A large watched launch runs on all cores, and must leave what it would on one.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <condition_variable>
#include <numeric>
#include <set>
#include <thread>

#include "core/array/convert.hpp"
#include "gpu/emulator/block_order.hpp"
#include "gpu/emulator/watched_launch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using namespace emulator;

/// However many cores the machine has.
template <typename Work>
auto withWorkers(int workers, const Work& work) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, workers);
  return tbb::task_arena(workers).execute(work);
}

TEST(AllCores, EveryFaultyVariantReplaysFromItsSeedOnAnyNumberOfWorkers) {
  const Image image = noise({587, 683});
  Devices devices;
  for (const Filter& filter : builtInFilters()) {
    for (const Variant& variant : filter.variants) {
      if (!variant.faulty()) continue;
      Job job = jobOf(filter.name + "/" + variant.name, image, {13, 7});
      if (!filter.iterationParameter.empty()) parametersOf(job)[filter.iterationParameter] = 2;
      job.trace = false;
      const auto outputWith = [&](int workers) {
        return withWorkers(workers, [&] {
          return Checker().check(job, devices.open("emulator")).evidence.comparison.output;
        });
      };
      for (const bool shake : {true, false}) {
        job.shake = shake;
        const Image alone = outputWith(1);
        for (const int workers : {2, 5}) {
          EXPECT_TRUE(sameBits(outputWith(workers), alone, Region::of(alone.layout())))
              << filter.name << "/" << variant.name << " on " << workers << (shake ? ", shaken" : "");
        }
      }
    }
  }
}

TEST(AllCores, AColourImageUpdatedInPlaceIsWrongOnlyAtTheEdgesOfBlocks) {
  Devices devices;
  const Job job = jobOf("gradient/in-place", noise({587, 683, 3}), {16, 16});
  const Comparison seen = Checker().check(job, devices.open("emulator")).evidence.comparison;
  std::set<int> wrongRows;
  for (int y = 0; y < seen.output.height(); ++y) {
    const Region row{0, y, seen.output.width(), 1};
    if (!sameValues(cropped(seen.output, row), cropped(seen.reference.image, row))) wrongRows.insert(y % 16);
  }
  EXPECT_EQ(wrongRows, (std::set{0, 15}));
}

TEST(AllCores, EitherBlockCanWinAlongEverySeam) {
  Devices devices;
  const Outcome outcome =
      Checker().check(jobOf("gradient/in-place", noise({1024, 512})), devices.open("emulator"));
  const auto wrongIn = [&](int y) {
    int count = 0;
    for (int x = 0; x < 1024; ++x)
      count += errorAt(outcome.evidence.comparison, {x, y}).kind == ErrorKind::Wrong;
    return count;
  };
  for (int y = 16; y < 512; y += 16) {
    EXPECT_GT(std::min(wrongIn(y - 1), wrongIn(y)), 1024 / 8) << y;
    EXPECT_EQ(wrongIn(y + 1), 0) << y;
  }
}

TEST(AllCores, ALargeImageGetsAPlainRunOnlyWhereTheTraceShowsNoRace) {
  Devices devices;
  const auto check = [&, image = noise({2051, 2049})](const char* kernel, std::optional<bool> shake = {}) {
    Job job = jobOf(kernel, image);
    job.shake = shake;
    return Checker().check(job, devices.open("emulator"));
  };
  for (const char* kernel : {"triangular/no-halo", "prewitt/row-past-end"}) {
    const Outcome plain = check(kernel);
    const Outcome watched = check(kernel, true);
    EXPECT_FALSE(plain.used.shake) << kernel;
    EXPECT_TRUE(watched.used.shake) << kernel;
    EXPECT_TRUE(sameValues(plain.evidence.comparison.output, watched.evidence.comparison.output)) << kernel;
    EXPECT_EQ(plain.diagnosis.findings.at(0).message, watched.diagnosis.findings.at(0).message);
  }
  for (const char* kernel : {"gradient/in-place", "triangular/missing-barrier"}) {
    const Outcome watched = check(kernel);
    EXPECT_TRUE(watched.replayable) << kernel;
    EXPECT_GT(watched.milliseconds().value_or(0), 0) << kernel;
  }
}

TEST(BlockOrders, HaveEveryBlockOnceAndKeepThemInOrderUnlessShaken) {
  for (const Extent grid : {Extent{240, 135}, {100003}, {37, 41, 3}, {1, 5000}}) {
    for (const bool shake : {false, true}) {
      std::mt19937_64 random(1);
      const BlockOrder order({"", grid, {13, 7}}, shake, random);
      std::vector<std::uint64_t> blocks;
      for (const BlockOrder::Round& round : order.rounds()) {
        EXPECT_GT(round.size(), 1);
        EXPECT_LE(round.size(), BlockOrder::mostBatchesInRound);
        for (const BlockOrder::Batch& batch : round) {
          for (std::uint64_t turn = batch.firstTurn; turn < batch.endTurn; ++turn)
            blocks.push_back(order.blockAt(turn));
        }
      }
      std::vector<std::uint64_t> inOrder(grid.count());
      std::iota(inOrder.begin(), inOrder.end(), 0);
      EXPECT_EQ(blocks != inOrder, shake);
      std::ranges::sort(blocks);
      EXPECT_EQ(blocks, inOrder);
    }
  }
}

TEST(AccessSets, KnowWhetherAByteWasWrittenTwice) {
  alignas(64) static std::array<char, 256> memory;
  AccessSet set;
  set.add(&memory[60], 8, true);
  set.add(&memory[68], 100, true);
  set.add(&memory[60], 4, false);
  AccessSet again = set;
  again.add(&memory[167], 1, true);
  set.close();
  again.close();
  EXPECT_FALSE(set.writesAnyByteTwice());
  EXPECT_TRUE(again.writesAnyByteTwice());
}

TEST(AccessSets, ConflictOnlyOverAByteThatOneWrites) {
  alignas(64) static std::array<char, 1 << 20> memory;
  struct Touch {
    std::size_t offset, bytes;
    bool writes;
  };
  const auto setOf = [](const Touch& touch, std::size_t elsewhere) {
    AccessSet set;
    set.add(&memory[touch.offset], touch.bytes, touch.writes);
    // Enough to push the first out of the recent lines, and to be merged.
    for (std::size_t count = 0; count < 200000; ++count)
      set.add(&memory[elsewhere + count % 4000 * 64], 1, true);
    set.close();
    return set;
  };
  for (const auto& [one, other, conflicts] :
       std::vector<std::tuple<Touch, Touch, bool>>{{{10, 4, true}, {13, 1, false}, true},
                                                   {{10, 4, true}, {13, 1, true}, true},
                                                   {{10, 4, false}, {10, 4, false}, false},
                                                   {{10, 4, true}, {14, 4, true}, false},
                                                   {{60, 8, true}, {67, 1, false}, true},
                                                   {{60, 8, true}, {68, 1, false}, false},
                                                   {{64, 64, false}, {127, 1, true}, true},
                                                   {{1, 300, false}, {200, 1, true}, true}}) {
    const AccessSet first = setOf(one, 4096);
    const AccessSet second = setOf(other, 4097);
    EXPECT_EQ(first.conflictsWith(second), conflicts) << one.offset << " and " << other.offset;
    EXPECT_EQ(second.conflictsWith(first), conflicts) << one.offset << " and " << other.offset;
  }
}

/// Kernels that call the hooks themselves, on two images of 512×512 words.
class WatchedLaunches : public testing::TestWithParam<bool> {
 protected:
  using Kernel = void (*)(const void* const*);
  using Memory = std::array<std::vector<unsigned>, 2>;
  static constexpr unsigned side = 512;
  static constexpr unsigned pixels = side * side;
  static inline Memory memory;

  static unsigned pixel() { return (blockIdx.y * 16 + threadIdx.y) * side + blockIdx.x * 16 + threadIdx.x; }
  static unsigned load(const unsigned& word) {
    SeededScheduler::beforeAccess(&word, sizeof word, false, nullptr);
    return word;
  }
  static void store(unsigned& word, unsigned value) {
    SeededScheduler::beforeAccess(&word, sizeof word, true, nullptr);
    word = value;
  }

  static Memory after(Kernel kernel, int workers, bool mayShareOut = true) {
    const Launch planned{"", {side / 16, side / 16}, {16, 16}};
    BoundLaunch bound{&planned};
    std::vector<AddressRange> allocations;
    for (std::vector<unsigned>& image : memory) {
      image.resize(pixels);
      std::iota(image.begin(), image.end(), 0);
      allocations.push_back({image.data(), pixels * sizeof(unsigned)});
      bound.values.emplace_back(DeviceImage{reinterpret_cast<std::byte*>(image.data()),
                                            side * sizeof(unsigned),
                                            {side, side, 1, PixelType::I32}});
    }
    const KernelCall call({.runThread = kernel}, bound);
    std::mt19937_64 random(1);
    Progress progress;
    withWorkers(workers, [&] {
      runWatched({call, bound, {.shake = GetParam()}, allocations, nullptr, mayShareOut}, random, progress,
                 1);
    });
    EXPECT_NEAR(progress.fraction(), 1, 1e-9);
    return memory;
  }

  static void expectAsOnOneCore(Kernel kernel) {
    const Memory inTurn = after(kernel, 1, false);
    for (const int workers : {1, 2, 5})
      EXPECT_TRUE(after(kernel, workers) == inTurn) << workers << " workers";
  }
};
INSTANTIATE_TEST_SUITE_P(, WatchedLaunches, testing::Bool(),
                         [](const auto& each) { return each.param ? "shaken" : "inOrder"; });

TEST_P(WatchedLaunches, ARaceBetweenNeighbours) {
  expectAsOnOneCore([](const void* const*) {
    store(memory[0][pixel()], 3 * load(memory[0][std::max(pixel(), side) - side]) +
                                  load(memory[0][std::min(pixel() + side + 1, pixels - 1)]));
  });
}

TEST_P(WatchedLaunches, ARaceAcrossTheImage) {
  expectAsOnOneCore([](const void* const*) {
    store(memory[0][pixel()], 3 * load(memory[0][pixel() % side * side + pixel() / side]));
  });
}

TEST_P(WatchedLaunches, StoresThatCollide) {
  expectAsOnOneCore([](const void* const*) { store(memory[1][pixel() % side], pixel()); });
}

TEST_P(WatchedLaunches, ABufferThatOnlyOneThreadWritesDoesNotRepeatTheOthersWork) {
  const Memory result = after(
      [](const void* const*) {
        store(memory[0][pixel()], load(memory[0][pixel()]) + 1);
        if (pixel() == pixels - 1) store(memory[1][0], 7);
      },
      5);
  std::vector<unsigned> incremented(pixels);
  std::iota(incremented.begin(), incremented.end(), 1);
  EXPECT_TRUE(result[0] == incremented);
  EXPECT_EQ(result[1][0], 7);
}

TEST_P(WatchedLaunches, BlocksThatDoNotMeetRunOnceAndSideBySide) {
  static std::mutex mutex;
  static std::condition_variable joined;
  static std::set<std::thread::id> cores;
  static std::atomic<unsigned> stores;
  cores.clear();
  stores = 0;
  after(
      [](const void* const*) {
        store(memory[1][pixel()], load(memory[0][pixel()]));
        if (++stores % 256 != 0) return;
        std::unique_lock lock(mutex);
        const bool isFirst = cores.empty();
        cores.insert(std::this_thread::get_id());
        joined.notify_all();
        if (isFirst) joined.wait_for(lock, std::chrono::minutes(1), [] { return cores.size() > 1; });
      },
      2);
  EXPECT_EQ(cores.size(), 2);
  EXPECT_EQ(stores, pixels);
}

}  // namespace
}  // namespace seamscope::test
