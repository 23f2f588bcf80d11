#include "gpu/emulator/watched_launch.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "core/support/parallel.hpp"
#include "gpu/emulator/block_order.hpp"
#include "gpu/emulator/fast_scheduler.hpp"
#include "gpu/emulator/snapshot.hpp"

namespace seamscope::emulator {
namespace {

/// The corners, where indices go wrong first, and others at random. The grid has more than `count`.
std::set<std::uint64_t> sampleOfBlocks(const Extent& grid, std::uint64_t count, std::mt19937_64& random) {
  std::set<std::uint64_t> blocks{0, grid.x - 1, grid.count() - grid.x, grid.count() - 1};
  while (blocks.size() < count) blocks.insert(random() % grid.count());
  return blocks;
}

/// Runs a large launch.
class RoundRunner {
 public:
  RoundRunner(const WatchedLaunch& launch, const BlockOrder& order, Progress& progress, double share)
      : launch_(launch),
        order_(order),
        progress_(progress),
        blockShare_(share / static_cast<double>(launch.call.blocks())) {}

  /// Returns false, with the memory as it was, where the result might not be that of runOnOneCore().
  bool tryOnAllCores() {
    const std::vector<AddressRange> buffers = allocationsOfArguments();
    const double progressBefore = progress_.fraction();
    while (true) {
      std::vector<AddressRange> changing = writable_;
      if (!changing.empty())
        changing.push_back({launch_.schedule.writes.marks, launch_.schedule.writes.bytes});
      const std::optional<Snapshot> before = Snapshot::of(changing);
      if (!before) return false;
      if (tryRounds()) break;
      before->restore();
      progress_.set(progressBefore);
      // Noting the reads of every buffer would be slow, so each is read-only until a first write shows up.
      const auto written = std::ranges::find_if(
          buffers, [this](const AddressRange& buffer) { return buffer.contains(refusedWrite_); });
      if (written == buffers.end()) return false;
      writable_.push_back(*written);
      refusedWrite_ = nullptr;
      conversion_ = nullptr;
    }
    if (conversion_ != nullptr) reportConversion(*conversion_);
    return true;
  }

  void runOnOneCore() const {
    for (const BlockOrder::Round& round : order_.rounds()) {
      for (const BlockOrder::Batch& batch : round) runBatch(batch, nullptr);
    }
  }

 private:
  std::vector<AddressRange> allocationsOfArguments() const {
    const std::vector<AddressRange> images = imagesOf(launch_.bound);
    std::vector<AddressRange> found;
    for (const AddressRange& allocation : launch_.allocations) {
      if (std::ranges::any_of(images, [&](const auto& image) { return allocation.contains(image.begin); }))
        found.push_back(allocation);
    }
    return found;
  }

  bool tryRounds() {
    const std::vector<BlockOrder::Round>& rounds = order_.rounds();
    if (!tryRound(rounds.front())) return false;
    if (!mayGoUnwatched())
      return std::all_of(rounds.begin() + 1, rounds.end(),
                         [this](const auto& round) { return tryRound(round); });
    if (writesTwice_) {
      std::for_each(rounds.begin() + 1, rounds.end(), [this](const auto& round) { runUnwatched(round); });
    } else {
      runRestInGridOrder(rounds.front());
    }
    return true;
  }

  /// The first round has shown that its threads take nothing from each other, so their order leaves no mark.
  bool mayGoUnwatched() const {
    return launch_.unwatched != nullptr && launch_.bound.launch->sharedBytes == 0 && !writable_.empty() &&
           !readsWhatItWrites_;
  }

  void runUnwatched(const BlockOrder::Round& round) const {
    parallelFor(std::ssize(round), 1, [&](std::int64_t index, std::int64_t /*end*/) {
      FastScheduler scheduler(*launch_.unwatched);
      for (std::uint64_t turn = round[index].firstTurn; turn < round[index].endTurn; ++turn)
        scheduler.runBlock(order_.blockAt(turn));
      advancePast(round[index]);
    });
  }

  /// Shuffled blocks would give the same picture, but miss the cache with each row.
  void runRestInGridOrder(const BlockOrder::Round& first) const {
    std::vector<bool> done(launch_.call.blocks());
    for (const BlockOrder::Batch& batch : first) {
      for (std::uint64_t turn = batch.firstTurn; turn < batch.endTurn; ++turn)
        done[order_.blockAt(turn)] = true;
    }
    constexpr std::int64_t blocksInTask = 64;
    parallelFor(std::ssize(done), blocksInTask, [&](std::int64_t begin, std::int64_t end) {
      FastScheduler scheduler(*launch_.unwatched);
      for (std::int64_t block = begin; block < end; ++block) {
        if (!done[block]) scheduler.runBlock(block);
      }
      progress_.advance(blockShare_ *
                        static_cast<double>(std::count(done.begin() + begin, done.begin() + end, false)));
    });
  }

  /// Returns whether every batch came to its end, and none wrote a byte that another touched.
  bool tryRound(const BlockOrder::Round& round) {
    std::atomic<bool> failed = false;
    std::vector<Speculation> batches(round.size(), {writable_, failed});
    std::vector<const AccessSet*> finished;
    std::mutex mutex;
    std::atomic<std::size_t> next = 0;
    parallelFor(std::ssize(round), 1, [&](std::int64_t /*first*/, std::int64_t /*end*/) {
      const std::size_t index = next++;  // in order, since a block may wait for an earlier one's flag
      const BusyCore busy(index);
      if (failed || !runBatch(round[index], &batches[index])) return failed.store(true);

      AccessSet& accesses = batches[index].accesses;
      accesses.close();
      std::unique_lock lock(mutex);
      const std::vector<const AccessSet*> others = finished;
      finished.push_back(&accesses);
      lock.unlock();
      if (std::ranges::any_of(others, [&](const AccessSet* other) { return accesses.conflictsWith(*other); }))
        failed = true;
    });
    for (const Speculation& batch : batches) {
      if (refusedWrite_ == nullptr) refusedWrite_ = batch.refusedWrite;
      if (conversion_ == nullptr) conversion_ = batch.conversion;
      readsWhatItWrites_ = readsWhatItWrites_ || (!failed && batch.accesses.hasReads());
      writesTwice_ = writesTwice_ || (!failed && batch.accesses.writesAnyByteTwice());
    }
    return !failed;
  }

  /// Returns false if it gave up.
  bool runBatch(const BlockOrder::Batch& batch, Speculation* speculation) const {
    std::mt19937_64 random(batch.seed);
    SeededScheduler scheduler(launch_, random, speculation);
    for (std::uint64_t turn = batch.firstTurn; turn < batch.endTurn; ++turn) {
      progress_.checkpoint();
      if (!scheduler.runBlock(order_.blockAt(turn))) return false;
    }
    advancePast(batch);
    return true;
  }

  void advancePast(const BlockOrder::Batch& batch) const {
    progress_.advance(blockShare_ * static_cast<double>(batch.endTurn - batch.firstTurn));
  }

  const WatchedLaunch& launch_;
  const BlockOrder& order_;
  Progress& progress_;
  double blockShare_;
  std::vector<AddressRange> writable_;
  bool readsWhatItWrites_ = false;
  bool writesTwice_ = false;
  const void* refusedWrite_ = nullptr;
  const SanitizerSite* conversion_ = nullptr;
};

}  // namespace

void runWatched(const WatchedLaunch& launch, std::mt19937_64& random, Progress& progress, double share) {
  const Launch& planned = *launch.bound.launch;
  const std::uint64_t blocks = launch.call.blocks();
  const BlockOrder order(planned, launch.schedule.shake, random);
  if (const std::uint64_t most = launch.schedule.mostBlocks; most > 0 && most < blocks) {
    SeededScheduler scheduler(launch, random);
    for (const std::uint64_t block : sampleOfBlocks(planned.grid, most, random)) scheduler.runBlock(block);
  } else if (order.rounds().empty()) {
    SeededScheduler scheduler(launch, random);
    for (std::uint64_t turn = 0; turn < blocks; ++turn) {
      scheduler.runBlock(order.blockAt(turn));
      progress.advance(share / static_cast<double>(blocks));
    }
  } else {
    RoundRunner runner(launch, order, progress, share);
    if (!launch.hooksSeeAll || !runner.tryOnAllCores()) runner.runOnOneCore();
  }
}

}  // namespace seamscope::emulator
