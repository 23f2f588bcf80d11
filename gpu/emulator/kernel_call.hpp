#pragma once

#include <vector>

#include "core/plan/device.hpp"
#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/spinning.hpp"
#include "gpu/language/thread_state.hpp"
#include "gpu/loading/kernel_table.hpp"

namespace seamscope::emulator {

/// A validated launch, ready for the schedulers.
class KernelCall {
 public:
  KernelCall(const KernelEntry& entry, const BoundLaunch& bound)
      : runThread_(entry.runThread), arguments_(bound.pointers()), launch_(*bound.launch) {
    threads_.reserve(launch_.block.count());
    for (std::uint64_t thread = 0; thread < launch_.block.count(); ++thread) {
      threads_.push_back(indexOf(thread, launch_.block));
    }
  }

  std::uint64_t blocks() const { return launch_.grid.count(); }
  /// Each thread's index, in the order that forms warps.
  const std::vector<Index3>& threads() const { return threads_; }

  /// Sets the calling core's built-in variables, all but threadIdx.
  void enterBlock(std::uint64_t block) const {
    ++blocksBegun;
    gridDim = narrow(launch_.grid);
    blockDim = narrow(launch_.block);
    blockIdx = indexOf(block, launch_.grid);
  }

  const std::vector<const void*>& arguments() const { return arguments_; }
  void runThread() const { runThread_(arguments_.data()); }
  void assignThreadTo(Fiber& fiber) const { fiber.assign(runThread_, arguments_.data()); }

 private:
  static Index3 narrow(const Extent& extent) {
    return {static_cast<unsigned>(extent.x), static_cast<unsigned>(extent.y),
            static_cast<unsigned>(extent.z)};
  }
  static Index3 indexOf(std::uint64_t number, const Extent& extent) {
    return narrow({number % extent.x, number / extent.x % extent.y, number / extent.x / extent.y});
  }

  void (*runThread_)(const void* const*);
  std::vector<const void*> arguments_;
  const Launch& launch_;
  std::vector<Index3> threads_;
};

}  // namespace seamscope::emulator
