#pragma once

#include <array>
#include <cstdint>
#include <unordered_set>
#include <vector>

namespace seamscope::tracer {

/// Who made an access, and when.
struct Stamp {
  /// 0 for never.
  std::uint32_t time;
  std::uint16_t site;
  std::uint16_t rank : 10;
  std::uint16_t atomic : 1;
  /// A write of the value that a thread which it races with had just written.
  std::uint16_t duplicate : 1;
};

/// Which earlier accesses a GPU is bound to finish before the current thread's next one.
///
/// Blocks run one after another, and a block's threads from barrier to barrier. So one clock will do, which
/// ticks at each launch, block, barrier and meeting of a warp.
class Ordering {
 public:
  static constexpr unsigned warpSize = 32;

  /// The stretch between two barriers of one block.
  struct Phase {
    std::uint32_t start = 0;
    /// Counting the blocks in the order in which they ran.
    std::uint32_t turn = 0;
    std::uint32_t barriersPassed = 0;
  };

  void beginLaunch();
  void beginBlock();
  void openBarrier();
  void enterThread(unsigned rank) { rank_ = rank; }
  /// Of the current thread's warp.
  void meet(unsigned lanes);

  // An atomic after a fence hands on all that its block has done, to whoever next uses that address.
  void fence() { fenced_ = true; }
  void acquire(const void* address);
  /// Returns whether there was a fence.
  bool release(const void* address);
  bool isSignal(const void* address) const { return signals_.contains(address); }

  unsigned rank() const { return rank_; }
  std::uint32_t launchStart() const { return launchStart_; }
  std::uint32_t blockStart() const { return blockStart_; }
  const Phase& phase() const { return phases_.back(); }
  /// Of a stamp of this launch.
  const Phase& phaseOf(Stamp stamp) const;

  Stamp now(std::uint16_t site) const {
    return {time_, site, static_cast<std::uint16_t>(rank_ & 1023U), 0, 0};
  }

  /// What was done before `since` is no longer there to race with.
  bool precedes(Stamp stamp, std::uint32_t since) const {
    if (stamp.time < since) return true;
    if (stamp.time < blockStart_) return blockAcquired_ && stamp.time < blockReleases_[phaseOf(stamp).turn];
    if (stamp.time < phaseStart_ || stamp.rank == rank_) return true;
    const Thread& thread = threads_[rank_];
    if (stamp.rank / warpSize == rank_ / warpSize && stamp.time < thread.lanesMet[stamp.rank % warpSize])
      return true;
    return thread.acquired >= blockStart_ && stamp.time < threads_[stamp.rank].released;
  }

 private:
  struct Thread {
    /// For each lane of its warp, the time before which that lane's accesses are ordered before its own.
    std::array<std::uint32_t, warpSize> lanesMet{};
    std::uint32_t acquired = 0;
    std::uint32_t released = 0;
  };

  std::uint32_t time_ = 0;
  std::uint32_t launchStart_ = 0;
  std::uint32_t blockStart_ = 0;
  std::uint32_t phaseStart_ = 0;
  unsigned rank_ = 0;
  bool fenced_ = false;
  bool blockAcquired_ = false;
  std::vector<Thread> threads_{1024};
  std::vector<Phase> phases_;
  std::vector<std::uint32_t> blockReleases_;
  std::unordered_set<const void*> signals_;
};

}  // namespace seamscope::tracer
