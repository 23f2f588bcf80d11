#include "gpu/memory/block_sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/plan/launches.hpp"

namespace seamscope::memory {
namespace {

struct BlockRun {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// The interior, and then the two ends.
std::vector<BlockRun> runsAlong(std::uint64_t size) {
  std::vector<BlockRun> runs;
  if (size > 2) runs.push_back({1, size - 2});
  runs.push_back({0, 1});
  if (size > 1) runs.push_back({size - 1, 1});
  return runs;
}

/// Steps of this length visit each place once, and spread evenly from the start.
std::uint64_t strideThrough(std::uint64_t places) {
  auto stride = static_cast<std::uint64_t>(static_cast<double>(places) / std::numbers::phi);
  while (std::gcd(stride, places) != 1) ++stride;
  return stride;
}

}  // namespace

std::vector<SampledBlock> sampleOf(const Extent& grid, std::uint64_t wanted) {
  const double share = static_cast<double>(wanted) / static_cast<double>(grid.count());
  std::vector<SampledBlock> sample;
  for (const BlockRun& z : runsAlong(grid.z)) {
    for (const BlockRun& y : runsAlong(grid.y)) {
      for (const BlockRun& x : runsAlong(grid.x)) {
        const Extent part{x.count, y.count, z.count};
        const auto all = static_cast<double>(part.count());
        const double taken = std::clamp(std::round(share * all), 1.0, all);
        const std::uint64_t stride = strideThrough(part.count());
        std::uint64_t place = (part.z / 2 * part.y + part.y / 2) * part.x + part.x / 2;
        for (auto left = static_cast<std::uint64_t>(taken); left > 0; --left) {
          const Extent index = indexIn(part, place);
          sample.push_back(
              {((z.first + index.z) * grid.y + y.first + index.y) * grid.x + x.first + index.x, all / taken});
          place = (place + stride) % part.count();
        }
      }
    }
  }
  return sample;
}

}  // namespace seamscope::memory
