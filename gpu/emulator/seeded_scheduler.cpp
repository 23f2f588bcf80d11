#include "gpu/emulator/seeded_scheduler.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <numeric>

#include "gpu/emulator/module.hpp"
#include "gpu/emulator/shared_memory.hpp"
#include "gpu/emulator/warp_meetings.hpp"
#include "gpu/language/services.hpp"

namespace seamscope::emulator {
namespace {

constexpr std::size_t warpSize = WarpMeetings::warpSize;

constexpr unsigned bitOf(Stop stop) {
  return 1U << static_cast<unsigned>(stop);
}

/// With the shared memory of the calling core.
AddressFence fenceAround(const WatchedLaunch& launch) {
  AddressFence fence = launch.module != nullptr ? launch.module->fence() : AddressFence();
  fence.others.insert(fence.others.begin(), launch.allocations.begin(), launch.allocations.end());
  for (const Index3* variable : {&threadIdx, &blockIdx, &blockDim, &gridDim})
    fence.others.push_back({variable, sizeof *variable});
  const auto allow = [&](const auto& list) {
    fence.others.push_back({list.data(), std::span(list).size_bytes()});
  };
  allow(launch.call.arguments());
  allow(launch.bound.values);
  for (const auto& value : launch.bound.values) {
    if (const auto* packed = std::get_if<Packed<DeviceImage>>(&value)) allow(packed->bytes);
  }
  return fence;
}

}  // namespace

std::vector<AddressRange> imagesOf(const BoundLaunch& launch) {
  std::vector<AddressRange> images;
  const auto add = [&](const DeviceImage& image) {
    images.push_back({image.data, image.pitch * image.layout.height});
  };
  for (const auto& value : launch.values) {
    if (const auto* image = std::get_if<DeviceImage>(&value)) add(*image);
    if (const auto* packed = std::get_if<Packed<DeviceImage>>(&value)) {
      for (const auto& link : packed->links) add(link.buffer);
    }
  }
  return images;
}

SeededScheduler::SeededScheduler(const WatchedLaunch& launch, std::mt19937_64& random)
    : call_(launch.call),
      random_(random),
      confined_(launch.schedule.timeoutSeconds > 0),
      writes_(launch.schedule.writes),
      images_(imagesOf(launch.bound)),
      // A user's kernel has other dynamic shared memory than the built-in ones.
      shared_{launch.module != nullptr ? dynamicSharedMemory() : sharedMemory,
              std::max(confined_ ? 0 : sharedMemoryBytes, launch.bound.launch->sharedBytes)},
      fence_(fenceAround(launch)) {
  for (const Index3& index : call_.threads()) threads_.push_back({&Fiber::pooled(threads_.size()), index});
  // A block inherits the last one's shared memory, as on a GPU; a replay must not inherit what ran before.
  for (const AddressRange& range : {shared_, fence_.shared})
    std::fill_n(static_cast<std::byte*>(const_cast<void*>(range.begin)), range.bytes, std::byte{0});
}

bool SeededScheduler::runBlock(std::uint64_t block) {
  call_.enterBlock(block);
  for (Thread& thread : threads_) {
    call_.assignThreadTo(*thread.fiber);
    thread.stop = Stop::WarpStep;
    thread.waitedToStore = false;
  }
  waitingAt_ = 0;
  active = this;
  Speculation::active = speculation_;
  bool goesOn = true;
  do {
    goesOn = runWarpsUntilAllWait();
  } while (goesOn && (release(Stop::GlobalStore) || releaseMeetingsAndSpinners() || release(Stop::Barrier)));
  active = nullptr;
  Speculation::active = nullptr;
  if (!goesOn) WarpMeetings::here() = {};
  return goesOn;
}

bool SeededScheduler::runWarpsUntilAllWait() {
  runnableWarps_.resize((threads_.size() + warpSize - 1) / warpSize);
  std::iota(runnableWarps_.begin(), runnableWarps_.end(), 0);
  while (!runnableWarps_.empty()) {
    std::size_t& warp = runnableWarps_[random_() % runnableWarps_.size()];
    unsigned stops = 0;
    for (Thread& thread : std::span(threads_).subspan(
             warp * warpSize, std::min(warpSize, threads_.size() - warp * warpSize))) {
      if (thread.stop != Stop::WarpStep) continue;
      threadIdx = thread.index;
      lastShared_ = thread.shared;
      hasWaitedToStore_ = thread.waitedToStore;
      thread.stop = thread.fiber->resume();
      beingRead.bytes = 0;
      thread.shared = thread.stop == Stop::WarpStep ? lastShared_ : SharedAccess::None;
      thread.waitedToStore = joinsStores_ && thread.stop == Stop::GlobalStore;
      if (thread.stop == Stop::GivenUp) return false;
      stops |= bitOf(thread.stop);
    }
    waitingAt_ |= stops;
    if ((stops & bitOf(Stop::WarpStep)) != 0) continue;
    warp = runnableWarps_.back();
    runnableWarps_.pop_back();
  }
  return true;
}

bool SeededScheduler::release(Stop stop) {
  if ((waitingAt_ & bitOf(stop)) == 0) return false;
  waitingAt_ &= ~bitOf(stop);
  for (Thread& thread : threads_) {
    if (thread.stop == stop) thread.stop = Stop::WarpStep;
  }
  return true;
}

bool SeededScheduler::endWarpMeetings() {
  if ((waitingAt_ & bitOf(Stop::WarpMeeting)) == 0) return false;
  std::vector<WarpMeetings::Warp> warps((threads_.size() + warpSize - 1) / warpSize);
  for (std::size_t rank = 0; rank < threads_.size(); ++rank) {
    warps[rank / warpSize].alive |= unsigned{threads_[rank].stop != Stop::Finished} << rank % warpSize;
    warps[rank / warpSize].spinning |= unsigned{threads_[rank].stop == Stop::Spinning} << rank % warpSize;
  }
  for (const std::size_t rank : WarpMeetings::here().release(warps)) threads_[rank].stop = Stop::WarpStep;
  if (std::ranges::count(threads_, Stop::WarpMeeting, &Thread::stop) == 0)
    waitingAt_ &= ~bitOf(Stop::WarpMeeting);
  return true;
}

bool SeededScheduler::releaseMeetingsAndSpinners() {
  const bool met = endWarpMeetings();
  return release(Stop::Spinning) || met;
}

}  // namespace seamscope::emulator
