#include "gpu/emulator/seeded_scheduler.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace seamscope::emulator {
namespace {

constexpr std::size_t warpSize = 32;

}  // namespace

SeededScheduler::SeededScheduler(const KernelCall& call, const BoundLaunch& launch, std::mt19937_64& random)
    : call_(call),
      random_(random),
      shared_{reinterpret_cast<std::uintptr_t>(sharedMemory), sharedMemoryBytes} {
  for (const auto& value : launch.values) {
    if (const auto* image = std::get_if<DeviceImage>(&value)) {
      buffers_.push_back(
          {reinterpret_cast<std::uintptr_t>(image->data), image->pitch * image->layout.height});
    }
  }
  for (const Index3& index : call.threads()) threads_.push_back({&Fiber::pooled(threads_.size()), index});
  runnableWarps_.reserve(threads_.size());
  // A block inherits the last one's shared memory, as on a GPU; a replay must not inherit the last run's.
  std::memset(sharedMemory, 0, sharedMemoryBytes);
}

void SeededScheduler::runBlock(std::uint64_t block) {
  call_.enterBlock(block);
  for (Thread& thread : threads_) thread = {thread.fiber, thread.index};
  active = this;
  do {
    runWarpsUntilAllWait();
  } while (release(Stop::GlobalStore) || release(Stop::Barrier));
  active = nullptr;
}

void SeededScheduler::beforeOtherWrite(const void* address) const {
  if (std::ranges::any_of(buffers_, [&](const Range& buffer) { return buffer.contains(address); })) {
    Fiber::pause(Stop::GlobalStore);
  }
}

void SeededScheduler::runWarpsUntilAllWait() {
  runnableWarps_.resize((threads_.size() + warpSize - 1) / warpSize);
  std::iota(runnableWarps_.begin(), runnableWarps_.end(), 0);
  while (!runnableWarps_.empty()) {
    std::size_t& warp = runnableWarps_[random_() % runnableWarps_.size()];
    if (stepWarp(warp)) continue;
    warp = runnableWarps_.back();
    runnableWarps_.pop_back();
  }
}

bool SeededScheduler::stepWarp(std::size_t warp) {
  const auto runThread = [](void* self) { static_cast<SeededScheduler*>(self)->call_.runThread(); };
  bool canRun = false;
  for (std::size_t lane = warp * warpSize; lane < std::min((warp + 1) * warpSize, threads_.size()); ++lane) {
    Thread& thread = threads_[lane];
    if (thread.stop != Stop::WarpStep) continue;
    current_ = &thread;
    threadIdx = thread.index;
    thread.lastSharedAccess.reset();
    thread.stop =
        std::exchange(thread.started, true) ? thread.fiber->resume() : thread.fiber->start(runThread, this);
    canRun |= thread.stop == Stop::WarpStep;
  }
  return canRun;
}

bool SeededScheduler::release(Stop stop) {
  bool any = false;
  for (Thread& thread : threads_) {
    if (thread.stop != stop) continue;
    thread.stop = Stop::WarpStep;
    any = true;
  }
  return any;
}

}  // namespace seamscope::emulator
