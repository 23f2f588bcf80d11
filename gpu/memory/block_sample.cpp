#include "gpu/memory/block_sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/plan/launches.hpp"
#include "core/trace/warp_request.hpp"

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

/// `count` of a part's places, from its middle on. They come in groups of neighbours that are spread over it.
std::vector<std::uint64_t> placesIn(const Extent& part, std::uint64_t count, std::uint64_t neighbours) {
  const std::uint64_t groups = (part.count() + neighbours - 1) / neighbours;
  const std::uint64_t stride = strideThrough(groups);
  const std::uint64_t middle = (part.z / 2 * part.y + part.y / 2) * part.x + part.x / 2;
  std::vector<std::uint64_t> places;
  for (std::uint64_t group = 0; places.size() < count; group = (group + stride) % groups) {
    for (std::uint64_t step = group * neighbours; step < std::min((group + 1) * neighbours, part.count());
         ++step)
      places.push_back((middle + step) % part.count());
  }
  return places;
}

}  // namespace

std::vector<SampledBlock> sampleOf(const Launch& launch, std::uint64_t wanted) {
  const Extent& grid = launch.grid;
  const double share = static_cast<double>(wanted) / static_cast<double>(grid.count());
  // Where in a sector a block starts repeats after so many along a row, and varies from row to row.
  const std::uint64_t period =
      std::min<std::uint64_t>(sectorBytes / std::gcd(launch.block.x, sectorBytes), 16);
  const std::uint64_t fewest = std::max<std::uint64_t>(period, 4 / launch.block.y);
  std::vector<SampledBlock> sample;
  for (const BlockRun& z : runsAlong(grid.z)) {
    for (const BlockRun& y : runsAlong(grid.y)) {
      for (const BlockRun& x : runsAlong(grid.x)) {
        const Extent part{x.count, y.count, z.count};
        const auto all = static_cast<double>(part.count());
        const bool isMajor = 8 * part.count() >= grid.count();
        const double count =
            std::min(std::max(share * all, isMajor ? 1.0 * static_cast<double>(fewest) : 1.0), all);
        const auto places = placesIn(part, static_cast<std::uint64_t>(count),
                                     isMajor || count >= static_cast<double>(period) ? period : 1);
        for (const std::uint64_t place : places) {
          const Extent index = indexIn(part, place);
          sample.push_back({((z.first + index.z) * grid.y + y.first + index.y) * grid.x + x.first + index.x,
                            all / static_cast<double>(places.size())});
        }
      }
    }
  }
  return sample;
}

}  // namespace seamscope::memory
