#include "gpu/emulator/fiber.hpp"

#include <atomic>
#include <deque>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#ifdef __x86_64__
// A processor guesses where a return goes from the last few dozen calls. Hundreds of threads make their calls
// before the first of them returns, so each of its returns would be guessed wrong, which costs more than most
// kernels do. Code that is compiled with -mfunction-return=thunk-extern comes here, and returns by a jump.
asm(R"(
  .pushsection .text
  .globl __x86_return_thunk
  .type __x86_return_thunk, @function
__x86_return_thunk:
  lea 8(%rsp), %rsp
  jmp *-8(%rsp)
  .size __x86_return_thunk, . - __x86_return_thunk
  .popsection
)");
#endif

namespace seamscope::emulator {
namespace {

// Not a multiple of the page size: a block's stack tops would all compete for the same few cache sets.
constexpr std::size_t stagger = 768;
std::size_t stackBytes = 64 * 1024 + stagger;

std::atomic<std::size_t> fibers = 0;

}  // namespace

Fiber::Fiber()
    : memory_(std::make_unique_for_overwrite<std::byte[]>(stackBytes)), stack_{memory_.get(), stackBytes} {
  ++fibers;
}

Fiber::~Fiber() {
  --fibers;
}

void Fiber::assign(Task task, const void* const* arguments) {
#ifdef __SANITIZE_ADDRESS__
  // The frames of a task that was dropped have left their marks.
  if (task_ != nullptr) ASAN_UNPOISON_MEMORY_REGION(stack_.begin, stack_.bytes);
#endif
  task_ = task;
  arguments_ = arguments;
  self_.startAt(runTask, memory_.get() + stack_.bytes, stack_.bytes);
}

void Fiber::runTask() {
  running->task_(running->arguments_);
  finish();
}

#if defined(__x86_64__) && !defined(__clang__)
[[gnu::function_return("thunk-extern")]]
#endif
[[gnu::noinline]] void
Fiber::pauseAndReturn(Stop reason) {
  pause(reason);
}

Fiber::Stacks Fiber::allStacks() {
  return {fibers, stackBytes};
}

void Fiber::deepenStacks() {
  stackBytes = 288 * 1024 + stagger;
}

Fiber& Fiber::pooled(std::size_t number) {
  thread_local std::deque<Fiber> pool;
  while (pool.size() <= number) pool.emplace_back();
  return pool[number];
}

}  // namespace seamscope::emulator
