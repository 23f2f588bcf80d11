#pragma once

#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/kernel_call.hpp"

namespace seamscope::emulator {

/// Runs a block's threads one after another, each to its next barrier. Threads follow each other on one fiber
/// until one has to wait, so a kernel without barriers costs one switch a block.
class FastScheduler {
 public:
  explicit FastScheduler(const KernelCall& call) : call_(call) {}

  void runBlock(std::uint64_t block);

 private:
  struct Waiting {
    Fiber* fiber;
    Index3 thread;
    Stop stop;
  };

  static void resume(Waiting& waiting);
  void endWarpMeetings();
  static void runUnstartedThreads(const void* const* scheduler);

  const KernelCall& call_;
  std::size_t started_ = 0;
  std::vector<Waiting> waiting_;
};

}  // namespace seamscope::emulator
