#include "gpu/emulator/fast_scheduler.hpp"

namespace seamscope::emulator {

void FastScheduler::runBlock(std::uint64_t block) {
  call_.enterBlock(block);
  started_ = 0;
  while (started_ < call_.threads().size()) {
    Fiber& fiber = Fiber::pooled(waiting_.size());
    if (fiber.start(runUnstartedThreads, this) == Stop::Barrier) waiting_.push_back({&fiber, threadIdx});
  }
  // Every thread has now reached a barrier or returned, which is when a GPU opens the barrier.
  while (!waiting_.empty()) {
    std::erase_if(waiting_, [](const Waiting& waiting) {
      threadIdx = waiting.thread;
      return waiting.fiber->resume() == Stop::Finished;
    });
  }
}

void FastScheduler::runUnstartedThreads(void* scheduler) {
  auto& self = *static_cast<FastScheduler*>(scheduler);
  const std::vector<Index3>& threads = self.call_.threads();
  while (self.started_ < threads.size()) {
    threadIdx = threads[self.started_++];
    self.call_.runThread();
  }
}

}  // namespace seamscope::emulator
