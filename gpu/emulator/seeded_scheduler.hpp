#pragma once

#include <random>
#include <utility>

#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/kernel_call.hpp"
#include "gpu/emulator/speculation.hpp"
#include "gpu/emulator/stopping.hpp"

namespace seamscope::emulator {

class Module;

/// A launch of a watched build, whose hooks report its memory accesses.
struct WatchedLaunch {
  const KernelCall& call;
  const BoundLaunch& bound;
  /// With a timeout, an access outside the launch's memory stops the kernel, and with it the process.
  Schedule schedule;
  /// All that the device has allocated.
  std::span<const AddressRange> allocations;
  /// Null for a built-in kernel.
  const Module* module = nullptr;
  /// Without this nothing can tell whether two blocks meet, so the launch keeps to one core.
  bool hooksSeeAll = true;
  /// The same kernel without hooks, if it is a built-in one that needs no confining.
  const KernelCall* unwatched = nullptr;
};

/// The rows of each image among the arguments.
std::vector<AddressRange> imagesOf(const BoundLaunch& launch);

/// Interleaves a block's threads as a GPU does, so that a race leaves the same marks, and does it from a
/// seed, so that the marks can be replayed. It serves the core that made it.
///
/// - A thread waits before a global store until the rest of its block has caught up. An update in place then
///   goes wrong between blocks, and not everywhere. In a large launch, stores with no load between them
///   share one wait.
/// - A thread waits for its warp whenever it turns from writing shared memory to reading it, or back.
///   Warps go on in random order, so a missing barrier spoils whole warps' bands of a tile.
class SeededScheduler {
 public:
  SeededScheduler(const WatchedLaunch& launch, std::mt19937_64& random);
  /// For a batch of a large launch. Without a speculation, it runs in its turn.
  SeededScheduler(const WatchedLaunch& launch, std::mt19937_64& random, Speculation* speculation)
      : SeededScheduler(launch, random) {
    speculation_ = speculation;
    joinsStores_ = true;
  }

  /// Returns false if the speculation gave up.
  bool runBlock(std::uint64_t block);

  /// Whether a read goes on with a thread's reads of shared memory, and so needs nothing. Most of a tiled
  /// kernel's accesses do.
  static bool mayReadOn(const void* address) { return beingRead.contains(address); }
  static bool isRunning() { return active != nullptr; }

  // Called by the hooks, with the place in the kernel. They do nothing outside a block.
  [[gnu::always_inline]] static void beforeAccess(const void* address, std::size_t bytes, bool writes,
                                                  const void* site) {
    SeededScheduler* self = active;
    if (self == nullptr) return;
    lastSite = site;
    const Region& region = self->lastRegionOf(site);
    if (!region.range.contains(address)) return self->beforeAccessElsewhere(address, bytes, writes, site);
    self->beforeAccessTo(region, address, bytes, writes);
  }
  static void beforeAtomic(const void* address, std::size_t bytes, const void* site);
  static void beforeCall(const void* frame, const void* site) {
    if (active != nullptr && active->confined_ && !Fiber::current()->hasRoomBelow(frame))
      stopKernel(Fault::Kind::StackOverflow, "overflowed its stack", site);
  }

 private:
  enum class SharedAccess : std::uint8_t { None, Read, Write };

  struct Thread {
    Fiber* fiber = nullptr;
    Index3 index{};
    /// The one that it is about to make, if it has paused for its warp.
    SharedAccess shared = SharedAccess::None;
    /// WarpStep means that it can run.
    Stop stop = Stop::WarpStep;
    bool waitedToStore = false;
  };

  struct Region {
    /// A speculation has ReadOnly and Noted in place of Plain.
    enum class Kind : std::uint8_t { Shared, Plain, ReadOnly, Noted };
    AddressRange range;
    Kind kind = Kind::Plain;
  };

  Region& lastRegionOf(const void* site) {
    return lastRegions_[reinterpret_cast<std::uintptr_t>(site) / 4 % lastRegions_.size()];
  }
  /// Stops a confined kernel if there is none.
  Region regionOf(const void* address, bool writes, const void* site);
  [[noreturn]] void refuse(const void* address, bool writes, const void* site) const;

  // Each slow way is a call of its own, and the last thing done, so that the quick ways save no registers.
  [[gnu::always_inline]] void beforeAccessTo(const Region& region, const void* address, std::size_t bytes,
                                             bool writes) {
    const Region::Kind kind = region.kind;
    if (kind == Region::Kind::Shared) {
      const SharedAccess access = writes ? SharedAccess::Write : SharedAccess::Read;
      const SharedAccess before = std::exchange(lastShared_, access);
      beingRead = writes ? AddressRange() : region.range;
      if (before == (writes ? SharedAccess::Read : SharedAccess::Write))
        Fiber::pauseAndReturn(Stop::WarpStep);
    } else if (writes) {
      beforeGlobalWrite(kind, address, bytes);
    } else {
      hasWaitedToStore_ = false;
      if (kind == Region::Kind::Plain) return;
      // The thread may be waiting for a block that has been given up.
      if (speculation_->failed.load(std::memory_order_relaxed)) return giveUp();
      if (kind == Region::Kind::Noted) speculation_->accesses.add(address, bytes, false);
    }
  }
  void beforeAccessElsewhere(const void* address, std::size_t bytes, bool writes, const void* site);
  void beforeGlobalWrite(Region::Kind kind, const void* address, std::size_t bytes);
  void noteWrite(Region::Kind kind, const void* address, std::size_t bytes);
  static void giveUp();

  /// Returns false if a thread gave up.
  bool runWarpsUntilAllWait();
  /// Returns whether any thread was waiting there.
  bool release(Stop stop);
  bool endWarpMeetings();
  /// Spinning threads may wait for those in a meeting, or the other way round, so both go on.
  bool releaseMeetingsAndSpinners();

  static inline thread_local constinit SeededScheduler* active = nullptr;
  /// Empty unless the running thread has read shared memory last.
  static inline thread_local constinit AddressRange beingRead;

  const KernelCall& call_;
  std::mt19937_64& random_;
  Speculation* speculation_ = nullptr;
  bool joinsStores_ = false;
  /// The running thread has gone on from a wait before a store, and has loaded nothing since.
  bool hasWaitedToStore_ = false;
  bool confined_;
  WriteMarks writes_;
  std::vector<AddressRange> images_;
  /// The dynamic shared memory.
  AddressRange shared_;
  AddressFence fence_;
  std::vector<Thread> threads_;
  std::vector<std::size_t> runnableWarps_;
  /// A bit for each Stop at which some thread waits.
  unsigned waitingAt_ = 0;
  /// The running thread's, since it last stopped or with which it stopped.
  SharedAccess lastShared_ = SharedAccess::None;
  std::array<Region, 256> lastRegions_;
};

}  // namespace seamscope::emulator
