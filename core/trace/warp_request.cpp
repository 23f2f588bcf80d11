#include "core/trace/warp_request.hpp"

#include <algorithm>

namespace seamscope {
namespace {

/// Whether each active lane has the address of its partner, or has no active partner.
bool readsInPairs(const WarpRequest& request, int partner) {
  bool paired = true;
  forEachLane(request.active, [&](int lane) {
    paired &= (request.active >> (lane ^ partner) & 1) == 0 ||
              request.offsets[lane] == request.offsets[lane ^ partner];
  });
  return paired;
}

/// A pass carries 128 bytes, so wide accesses are served by half or quarter warps. Lanes that share their
/// addresses in pairs need half as many.
int lanesServedTogether(const WarpRequest& request) {
  if (request.bytes <= bankBytes) return lanesPerWarp;
  const int lanes = bankCount * bankBytes / static_cast<int>(request.bytes);
  return readsInPairs(request, 1) || readsInPairs(request, 2) ? 2 * lanes : lanes;
}

}  // namespace

Transactions sectorsOf(const WarpRequest& request) {
  std::array<std::int64_t, lanesPerWarp> starts;
  int count = 0;
  forEachLane(request.active, [&](int lane) { starts[count++] = request.offsets[lane]; });
  std::sort(starts.begin(), starts.begin() + count);
  int sectors = 0;
  int places = 0;
  for (int index = 0; index < count; ++index) {
    places += static_cast<int>(index == 0 || starts[index] != starts[index - 1]);
    sectors += static_cast<int>(index == 0 || starts[index] / sectorBytes != starts[index - 1] / sectorBytes);
  }
  return {sectors, (places * static_cast<int>(request.bytes) + sectorBytes - 1) / sectorBytes};
}

Transactions passesOf(const WarpRequest& request, std::array<int, lanesPerWarp>* passOfLane) {
  const int together = lanesServedTogether(request);
  // An aligned access of several words takes its banks as one.
  const std::int64_t width = std::max<std::int64_t>(request.bytes, bankBytes);
  const std::int64_t banks = bankCount * bankBytes / width;
  Transactions passes;
  for (int first = 0; first < lanesPerWarp; first += together) {
    const std::uint32_t group = request.active & (~0U >> (lanesPerWarp - together) << first);
    std::array<std::array<std::int64_t, lanesPerWarp>, bankCount> words;
    std::array<int, bankCount> depths{};
    forEachLane(group, [&](int lane) {
      const std::int64_t word = request.offsets[lane] / width;
      auto& inBank = words[word & (banks - 1)];
      int& depth = depths[word & (banks - 1)];
      const auto place = std::find(inBank.begin(), inBank.begin() + depth, word) - inBank.begin();
      if (place == depth) inBank[depth++] = word;
      if (passOfLane != nullptr) (*passOfLane)[lane] = passes.made + static_cast<int>(place);
    });
    passes.made += std::ranges::max(depths);
    passes.fewest += static_cast<int>(group != 0);
  }
  return passes;
}

}  // namespace seamscope
