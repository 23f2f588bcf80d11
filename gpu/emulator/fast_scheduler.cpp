#include "gpu/emulator/fast_scheduler.hpp"

#include <algorithm>

#include "gpu/emulator/warp_meetings.hpp"

namespace seamscope::emulator {

[[gnu::always_inline]] inline void FastScheduler::resume(Waiting& waiting) {
  threadIdx = waiting.thread;
  waiting.stop = waiting.fiber->resume();
}

void FastScheduler::runBlock(std::uint64_t block) {
  call_.enterBlock(block);
  started_ = 0;
  const void* self = this;
  while (started_ < call_.threads().size()) {
    Fiber& fiber = Fiber::pooled(waiting_.size());
    fiber.assign(runUnstartedThreads, &self);
    const Stop stop = fiber.resume();
    if (stop != Stop::Finished) waiting_.push_back({&fiber, threadIdx, stop});
  }
  // Every thread has now paused or returned. Once none waits for its warp or spins, a GPU opens the barrier.
  while (!waiting_.empty()) {
    if (std::ranges::all_of(waiting_, [](const Waiting& waiting) { return waiting.stop == Stop::Barrier; })) {
      for (Waiting& waiting : waiting_) resume(waiting);
    } else {
      endWarpMeetings();
      for (Waiting& waiting : waiting_) {
        if (waiting.stop == Stop::Spinning) resume(waiting);
      }
    }
    std::erase_if(waiting_, [](const Waiting& waiting) { return waiting.stop == Stop::Finished; });
  }
}

void FastScheduler::endWarpMeetings() {
  constexpr std::size_t warpSize = WarpMeetings::warpSize;
  std::vector<WarpMeetings::Warp> warps((call_.threads().size() + warpSize - 1) / warpSize);
  std::vector<Waiting*> byRank(call_.threads().size());
  for (Waiting& waiting : waiting_) {
    const std::size_t rank = rankOf(waiting.thread);
    warps[rank / warpSize].alive |= 1U << rank % warpSize;
    warps[rank / warpSize].spinning |= unsigned{waiting.stop == Stop::Spinning} << rank % warpSize;
    byRank[rank] = &waiting;
  }
  for (const std::size_t rank : WarpMeetings::here().release(warps)) resume(*byRank[rank]);
}

void FastScheduler::runUnstartedThreads(const void* const* scheduler) {
  auto& self = *static_cast<FastScheduler*>(const_cast<void*>(*scheduler));
  const std::vector<Index3>& threads = self.call_.threads();
  while (self.started_ < threads.size()) {
    threadIdx = threads[self.started_++];
    self.call_.runThread();
  }
  Fiber::finish();
}

}  // namespace seamscope::emulator
