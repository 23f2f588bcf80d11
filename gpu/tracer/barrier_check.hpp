#pragma once

#include "gpu/tracer/hazard_log.hpp"

namespace seamscope::tracer {

/// Finds barriers that only some of a block's running threads reach.
///
/// Threads may wait at different barriers. Or some pass a barrier by, and end: they are told from threads
/// that return before it, which is harmless, by running code that the others come to only after it.
class BarrierCheck {
 public:
  BarrierCheck(HazardLog& log, Footprints& footprints) : log_(log), footprints_(footprints) {}

  void beginBlock(std::uint32_t turn, std::size_t threads);

  /// Of the current thread, since it last paused.
  void visit(Site& site) {
    if (std::exchange(site.stretch, stretch_) != stretch_) visited_.push_back(&site);
  }
  bool hasVisited(const Site& site) const { return site.stretch == stretch_; }

  /// Each of these ends the thread's stretch. `barrier` is null where it waits for its warp.
  void pause(unsigned rank, const Site* barrier);
  void finish(unsigned rank);

  /// All of the block's threads have paused at a barrier, or ended.
  void open();

  /// One that waited at a barrier of this block which others had left the kernel before; if any did.
  const Party& waiterLeftBehind() const { return leftBehind_; }

 private:
  /// Each number is that of the last block in which it held.
  struct Visitors {
    std::uint64_t stayed = 0;
    std::uint64_t ended = 0;
    Party ender;
    std::uint64_t passedBarrier = 0;
    Party waiter;
  };

  Visitors& visitorsOf(const Site& site);
  void endStretch();
  void report(const Party& waiter, const Party& other);

  HazardLog& log_;
  Footprints& footprints_;
  std::uint64_t block_ = 0;
  std::uint64_t stretch_ = 1;
  std::uint32_t turn_ = 0;
  std::size_t threads_ = 0;
  std::vector<const Site*> visited_;
  std::vector<Visitors> visitors_;
  Party firstWaiter_;
  Party leftBehind_;
  bool anyEnded_ = false;
  bool reported_ = false;
};

}  // namespace seamscope::tracer
