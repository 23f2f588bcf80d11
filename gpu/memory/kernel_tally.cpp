#include "gpu/memory/kernel_tally.hpp"

#include <algorithm>
#include <numeric>

#include "core/plan/launches.hpp"

namespace seamscope::memory {
namespace {

bool isShared(const Memory& memory) {
  return memory.space == Memory::Space::Shared;
}

std::vector<std::size_t> ranksInOrder(const Extent& block) {
  std::vector<std::size_t> ranks(block.count());
  std::iota(ranks.begin(), ranks.end(), 0);
  return ranks;
}

/// A thread that only helps to fill a tile has no pixel of its own.
bool worksOnPixel(const Path& path, const ThreadPaths& threads) {
  bool loads = false;
  bool fillsTile = false;
  for (const Step& step : path) {
    if (step.bytes == 0) continue;
    const bool reads = threads.nodes()[step.node].action == Actor::Action::Read;
    if (isShared(threads.memory(step.memory))) {
      fillsTile |= !reads;
    } else if (reads) {
      loads = true;
    } else {
      return true;
    }
  }
  return loads && !fillsTile;
}

}  // namespace

KernelTally::KernelTally(const Launch& launch, tracer::Sites& sites)
    : sites_(sites), cost_{kernelNameOf(launch), launch.block} {}

void KernelTally::beginLaunch(const Launch& launch, std::uint64_t repeats) {
  grid_ = launch.grid;
  repeats_ = static_cast<double>(repeats);
  cost_.launches += repeats;
  cost_.blocks += repeats * launch.grid.count();
  flow_ = {};  // its nodes are numbered afresh
}

void KernelTally::runWarps(const ThreadPaths& threads, const std::vector<std::size_t>& ranks,
                           const Lockstep::Sink& sink) {
  Lockstep lockstep(threads, flow_, sites_, sink);
  warp_ = 0;
  for (std::size_t first = 0; first < ranks.size(); first += lanesPerWarp, ++warp_)
    lockstep.runWarp(
        std::span(ranks).subspan(first, std::min<std::size_t>(lanesPerWarp, ranks.size() - first)));
}

void KernelTally::add(const ThreadPaths& threads, const SampledBlock& block) {
  flow_.learn(threads);
  runWarps(threads, ranksInOrder(cost_.block), [&](const SeenRequest& seen) { count(seen, block); });
  if (cost_.blocksCounted++ == 0 && cost_.block.x > 1 && cost_.block.y > 1) tryExchangingAxes(threads);

  BlockThreads& counted = blocks_.emplace_back(BlockThreads{block.weight});
  for (const Path& path : threads.paths()) {
    counted.working += static_cast<std::size_t>(worksOnPixel(path, threads));
    counted.withoutAccess +=
        static_cast<std::size_t>(std::ranges::all_of(path, [](const Step& step) { return step.bytes == 0; }));
  }
}

// In a reduction few threads of any block store, so a block is measured against the busiest one.
void KernelTally::endLaunch() {
  std::size_t busiest = 0;
  for (const BlockThreads& block : blocks_) busiest = std::max(busiest, block.working);
  for (const auto& [weight, working, withoutAccess] : std::exchange(blocks_, {}))
    cost_.idleThreads += repeats_ * weight * static_cast<double>(std::max(busiest - working, withoutAccess));
}

LineCost& KernelTally::lineOf(const SeenRequest& seen) {
  const bool shared = isShared(*seen.memory);
  const auto [known, isNew] = lines_.try_emplace({seen.site, shared});
  if (isNew) {
    const LineCost line{seen.site->places.empty() ? SourcePlace() : seen.site->places[0], shared,
                        seen.site->action == Actor::Action::Read    ? LineCost::Access::Load
                        : seen.site->action == Actor::Action::Write ? LineCost::Access::Store
                                                                    : LineCost::Access::Atomic};
    const auto same =
        std::ranges::find_if(cost_.lines, [&](const LineCost& other) { return other.isSameAccess(line); });
    known->second = same - cost_.lines.begin();
    if (same == cost_.lines.end()) cost_.lines.push_back(line);
  }
  return cost_.lines[known->second];
}

void KernelTally::count(const SeenRequest& seen, const SampledBlock& block) {
  const WarpRequest& request = seen.request;
  const Memory& memory = *seen.memory;
  LineCost& line = lineOf(seen);
  const auto [made, fewest] = line.shared ? passesOf(request) : sectorsOf(request);
  line.counts.add({1, 1.0 * made, 1.0 * fewest, 1.0 * request.lanes()}, repeats_ * block.weight);
  if (line.shared) tryPadding(seen, made, repeats_ * block.weight);
  if (!line.shared && cost_.blocksCounted == 0) sectorsOfFirstBlock_ += made;
  if (memory.buffer && line.access == LineCost::Access::Load) {
    auto& [bytes, size] = loaded_[memory.name];
    bytes += block.weight * request.lanes() * request.bytes;
    size = memory.layout.bytes();
  }

  // The example is the dearest of the fullest requests, in the first block that has one.
  const auto index = static_cast<std::size_t>(&line - cost_.lines.data());
  examples_.resize(cost_.lines.size(), {cost_.blocksCounted});
  ExampleRank& example = examples_[index];
  const std::pair rank(request.lanes(), made);
  if (example.block != cost_.blocksCounted || rank <= example.lanesAndTransactions) return;
  example.lanesAndTransactions = rank;
  line.example = {request,
                  indexIn(grid_, block.number),
                  warp_,
                  memory.name,
                  memory.buffer,
                  memory.layout,
                  memory.buffer ? memory.rowStep() : memory.range.bytes};
}

void KernelTally::tryPadding(const SeenRequest& seen, int passes, double weight) {
  const Memory& array = *seen.memory;
  const std::size_t elements =
      std::reduce(array.extents.begin(), array.extents.end(), 1UL, std::multiplies());
  const std::size_t elementBytes = array.extents.empty() ? seen.request.bytes : array.range.bytes / elements;
  const bool isFlat = array.extents.size() < 2;
  const std::size_t row =
      isFlat ? std::max<std::size_t>(bankCount * bankBytes / elementBytes, 1) : array.extents.back();
  const std::size_t padding = std::max<std::size_t>(bankBytes / elementBytes, 1);
  WarpRequest padded = seen.request;
  forEachLane(padded.active, [&](int lane) {
    padded.offsets[lane] +=
        static_cast<std::int64_t>(padded.offsets[lane] / (row * elementBytes) * padding * elementBytes);
  });
  auto trial = paddings_.find(&array);
  if (trial == paddings_.end())
    trial = paddings_.emplace(&array, PaddingTrial{array.name, row, row + padding, isFlat}).first;
  trial->second.passes += weight * passes;
  trial->second.paddedPasses += weight * passesOf(padded).made;
}

void KernelTally::tryExchangingAxes(const ThreadPaths& threads) {
  if (sectorsOfFirstBlock_ == 0) return;
  const Extent& block = cost_.block;
  std::vector<std::size_t> exchanged = ranksInOrder(block);
  for (std::size_t& rank : exchanged) {
    const Extent index = indexIn({block.y, block.x, block.z}, rank);
    rank = (index.z * block.y + index.x) * block.x + index.y;
  }
  double sectors = 0;
  runWarps(threads, exchanged, [&](const SeenRequest& seen) {
    if (!isShared(*seen.memory)) sectors += sectorsOf(seen.request).made;
  });
  cost_.withAxesExchanged = sectors / sectorsOfFirstBlock_;
}

KernelCost KernelTally::cost() const {
  KernelCost cost = cost_;
  std::ranges::sort(cost.lines, {}, [](const LineCost& line) {
    return std::tie(line.place.file, line.place.line, line.access, line.shared);
  });
  for (const auto& [array, trial] : paddings_) cost.paddings.push_back(trial);
  std::ranges::sort(cost.paddings, {}, &PaddingTrial::array);

  // A table of weights may be loaded as often as the picture, but is far smaller.
  std::size_t largest = 0;
  for (const auto& [name, loaded] : loaded_) largest = std::max(largest, loaded.second);
  constexpr std::size_t smallestPictureBytes = 1024;
  double most = 0;
  for (const auto& [name, loaded] : loaded_) {
    const auto [bytes, size] = loaded;
    if (8 * size < largest || size < smallestPictureBytes || bytes <= most) continue;
    most = bytes;
    cost.input = name;
    cost.fetchesPerPixel = bytes / static_cast<double>(size);
  }
  return cost;
}

}  // namespace seamscope::memory
