#include "gpu/emulator/block_order.hpp"

#include <algorithm>
#include <numeric>

namespace seamscope::emulator {
namespace {

std::uint64_t bandsIn(const Launch& launch) {
  constexpr std::uint64_t mostThreadsOfSmallLaunch = 1 << 17;
  constexpr std::uint64_t fewestThreadsInBand = 1 << 14;
  const std::uint64_t blocks = launch.grid.count();
  if (blocks <= mostThreadsOfSmallLaunch / launch.block.count()) return 1;
  // Two rows of blocks, so that a halo does not reach across the band.
  const std::uint64_t twoRows = blocks > launch.grid.x ? 2 * launch.grid.x : 1;
  const std::uint64_t fewestBlocks = std::max(twoRows, fewestThreadsInBand / launch.block.count());
  return std::clamp<std::uint64_t>(blocks / fewestBlocks, 1, BlockOrder::mostBatchesInRound);
}

/// Where that one of so many equal parts of the turns begins.
std::uint64_t startOfPart(std::uint64_t turns, std::uint64_t part, std::uint64_t parts) {
  return turns / parts * part + turns % parts * part / parts;
}

}  // namespace

BlockOrder::BlockOrder(const Launch& launch, bool shake, std::mt19937_64& random) {
  // A user's grid can have more blocks than there is memory to list.
  constexpr std::uint64_t mostShuffled = 1 << 26;
  const std::uint64_t blocks = launch.grid.count();
  const std::uint64_t bands = bandsIn(launch);
  shuffled_.resize(shake ? std::min(blocks, mostShuffled) : 0);
  std::iota(shuffled_.begin(), shuffled_.end(), 0);
  const auto startOf = [&](std::uint64_t band) {
    return shuffled_.begin() + std::min<std::uint64_t>(startOfPart(blocks, band, bands), shuffled_.size());
  };
  for (std::uint64_t band = 0; band < bands; ++band) std::shuffle(startOf(band), startOf(band + 1), random);
  if (bands == 1) return;

  // With one batch to a band, the same side would win the race all along the edge between two bands.
  const std::uint64_t batchesInBand = shake ? std::clamp<std::uint64_t>(blocks / bands / 16, 1, 8) : 1;
  const std::uint64_t step = shake ? 2 : 1;
  const std::uint64_t batches = bands * batchesInBand;
  for (std::uint64_t batch = 0; batch < batchesInBand; ++batch) {
    const std::uint64_t lead = random() % step;
    for (std::uint64_t half = 0; half < step; ++half) {
      Round& round = rounds_.emplace_back();
      for (std::uint64_t band = half ^ lead; band < bands; band += step) {
        const std::uint64_t part = band * batchesInBand + batch;
        round.push_back(
            {startOfPart(blocks, part, batches), startOfPart(blocks, part + 1, batches), random()});
      }
      if (shake) std::shuffle(round.begin(), round.end(), random);
    }
  }
}

}  // namespace seamscope::emulator
