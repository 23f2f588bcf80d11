#pragma once

#include <optional>
#include <random>

#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/kernel_call.hpp"

namespace seamscope::emulator {

enum class Access : std::uint8_t { Read, Write };

/// Interleaves a block's threads as a GPU does, so that a race leaves the same marks, and does it from a
/// seed, so that the marks can be replayed. It needs the watched build, whose hooks report every memory
/// access.
///
/// - A thread waits before a global store until the rest of its block has caught up. An update in place then
///   goes wrong between blocks, and not everywhere.
/// - A thread waits for its warp whenever it turns from writing shared memory to reading it, or back. Warps
/// go
///   on in random order, so a missing barrier spoils whole warps' bands of a tile.
class SeededScheduler {
 public:
  SeededScheduler(const KernelCall& call, const BoundLaunch& launch, std::mt19937_64& random);

  void runBlock(std::uint64_t block);

  /// Called by the hooks before each access. It does nothing outside a block.
  static void beforeAccess(const void* address, Access access) {
    if (active == nullptr) return;
    if (active->shared_.contains(address)) {
      active->beforeSharedAccess(access);
    } else if (access == Access::Write) {
      active->beforeOtherWrite(address);
    }
  }

 private:
  struct Range {
    std::uintptr_t begin = 0;
    std::size_t bytes = 0;
    bool contains(const void* address) const {
      return reinterpret_cast<std::uintptr_t>(address) - begin < bytes;
    }
  };

  struct Thread {
    Fiber* fiber = nullptr;
    Index3 index;
    bool started = false;
    /// WarpStep means that it can run.
    Stop stop = Stop::WarpStep;
    /// Since it last stopped.
    std::optional<Access> lastSharedAccess;
  };

  void beforeSharedAccess(Access access) {
    if (current_->lastSharedAccess.value_or(access) != access) Fiber::pause(Stop::WarpStep);
    current_->lastSharedAccess = access;
  }
  void beforeOtherWrite(const void* address) const;

  void runWarpsUntilAllWait();
  /// Returns whether any of the warp's threads can still run.
  bool stepWarp(std::size_t warp);
  /// Returns whether any thread was waiting there.
  bool release(Stop stop);

  static inline thread_local constinit SeededScheduler* active = nullptr;

  const KernelCall& call_;
  std::mt19937_64& random_;
  Range shared_;
  std::vector<Range> buffers_;
  std::vector<Thread> threads_;
  std::vector<std::size_t> runnableWarps_;
  Thread* current_ = nullptr;
};

}  // namespace seamscope::emulator
