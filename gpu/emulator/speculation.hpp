#pragma once

#include <atomic>
#include <span>

#include "gpu/emulator/access_set.hpp"
#include "gpu/emulator/address_fence.hpp"
#include "gpu/emulator/fiber.hpp"

namespace seamscope::emulator {

struct SanitizerSite;

/// A batch of blocks that runs beside others, in the hope that they do not meet. It must do nothing that
/// cannot be undone.
struct Speculation {
  /// The calling core's, while it runs a block of such a batch.
  static inline thread_local constinit Speculation* active = nullptr;

  /// Call it before anything that must happen in its turn, such as printing or reporting a fault. Where the
  /// calling thread is speculative it never returns, and the launch starts again on one core.
  static void requireOwnTurn() {
    if (active != nullptr && Fiber::current() != nullptr) Fiber::pause(Stop::GivenUp);
  }

  /// The buffers that it may write. Only what it does to these is noted.
  std::span<const AddressRange> writable;
  /// One batch has given up, so the others need not go on.
  const std::atomic<bool>& failed;
  AccessSet accesses;
  /// Where it gave up for writing to another buffer.
  const void* refusedWrite = nullptr;
  /// Its first conversion of a float that did not fit.
  const SanitizerSite* conversion = nullptr;
};

}  // namespace seamscope::emulator
