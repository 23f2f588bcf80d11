#include "gpu/emulator/fiber.hpp"

#include <atomic>
#include <memory>
#include <vector>

namespace seamscope::emulator {
namespace {

// Not a multiple of the page size: a block's stack tops would all compete for the same few cache sets.
constexpr std::size_t stagger = 768;
std::size_t stackBytes = 64 * 1024 + stagger;

std::atomic<std::size_t> fibers = 0;

}  // namespace

Fiber::Fiber()
    : self_(std::allocator_arg, boost::context::fixedsize_stack(stackBytes),
            [this, bytes = stackBytes](boost::context::fiber&& scheduler) -> boost::context::fiber {
              stack_ = {static_cast<const char*>(__builtin_frame_address(0)) - bytes, bytes};
              scheduler_ = std::move(scheduler);
              while (task_ != nullptr) {
                task_(argument_);
                pause(Stop::Finished);
              }
              return std::move(scheduler_);
            }) {
  ++fibers;
}

// Boost would end it with an exception, which AddressSanitizer cannot follow on a stack that it does not
// know.
Fiber::~Fiber() {
  --fibers;
  if (stop_ == Stop::Finished) start(nullptr, nullptr);
}

Fiber::Stacks Fiber::allStacks() {
  return {fibers, stackBytes};
}

void Fiber::deepenStacks() {
  stackBytes = 288 * 1024 + stagger;
}

Fiber& Fiber::pooled(std::size_t number) {
  thread_local std::vector<std::unique_ptr<Fiber>> pool;
  while (pool.size() <= number) pool.push_back(std::make_unique<Fiber>());
  return *pool[number];
}

}  // namespace seamscope::emulator
