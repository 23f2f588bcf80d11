#include "gpu/language/services.hpp"

#include <link.h>

#include <atomic>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <span>

#include "gpu/emulator/fiber.hpp"
#include "gpu/emulator/seeded_scheduler.hpp"
#include "gpu/emulator/spinning.hpp"
#include "gpu/emulator/stopping.hpp"
#include "gpu/emulator/watcher.hpp"

namespace seamscope::emulator {
namespace {

[[gnu::noinline]] void waitUnderWatcher(Watcher& watcher, const void* site) {
  watcher.waitAtBarrier(site);
  Fiber::pause(Stop::Barrier);
  watcher.leaveBarrier();
}

void waitAtBarrier(const void* site) {
  lastSite = site;
  Watcher* watcher = Watcher::active;
  watcher != nullptr ? waitUnderWatcher(*watcher, site) : Fiber::pauseAndReturn(Stop::Barrier);
}

template <typename Word>
bool swapWord(void* address, void* expected, const void* desired) {
  Word& before = *static_cast<Word*>(expected);
  const Word after = *static_cast<const Word*>(desired);
  if (!std::atomic_ref(*static_cast<Word*>(address)).compare_exchange_strong(before, after)) return false;
  if (Watcher::active != nullptr && before != after) Watcher::active->atomicChanged(address, before, after);
  return true;
}

bool liesIn(const void* address, const void* begin, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < bytes;
}

int hasAsThreadLocal(dl_phdr_info* library, std::size_t /*size*/, void* address) {
  for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    if (segment.p_type == PT_TLS && liesIn(address, library->dlpi_tls_data, segment.p_memsz)) return 1;
  }
  return 0;
}

}  // namespace

bool isOnDevice() {
  return Fiber::current() != nullptr;
}

void* dynamicSharedMemory() {
  if (Watcher::active != nullptr) return Watcher::active->dynamicShared();
  // On the heap, since every thread of every process would pay for so much thread-local storage.
  struct alignas(256) Memory {
    std::array<std::byte, mostSharedMemoryBytes> bytes;
  };
  thread_local const auto memory = std::make_unique<Memory>();
  return memory->bytes.data();
}

bool isShared(const void* address) {
  // A __shared__ variable is a thread-local one.
  return liesIn(address, dynamicSharedMemory(), mostSharedMemoryBytes) ||
         dl_iterate_phdr(hasAsThreadLocal, const_cast<void*>(address)) != 0;
}

int countAtBarrier(bool vote) {
  thread_local int votes = 0;
  votes = 0;
  waitAtBarrier(__builtin_return_address(0));
  votes += vote ? 1 : 0;
  waitAtBarrier(__builtin_return_address(0));
  const int count = votes;
  waitAtBarrier(__builtin_return_address(0));
  return count;
}

void beforeAtomic(const void* address, unsigned bytes, AtomicKind kind, Scope scope) {
  if (reinterpret_cast<std::uintptr_t>(address) % bytes != 0)
    stopKernel(Fault::Kind::MisalignedAddress, "made an atomic access at a misaligned address",
               __builtin_return_address(0));
  beforePoll(address, bytes);
  if (Watcher::active != nullptr)
    Watcher::active->atomic(address, bytes, kind, scope, __builtin_return_address(0));
  SeededScheduler::beforeAtomic(address, bytes, __builtin_return_address(0));
}

bool compareAndSwap(void* address, void* expected, const void* desired, unsigned bytes) {
  return (bytes == 1   ? swapWord<std::uint8_t>
          : bytes == 2 ? swapWord<std::uint16_t>
          : bytes == 4 ? swapWord<std::uint32_t>
                       : swapWord<std::uint64_t>)(address, expected, desired);
}

void fence(Scope scope) {
  if (Watcher::active != nullptr) Watcher::active->fence(scope, __builtin_return_address(0));
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void noteHostOverload(const char* function) {
  if (Watcher::active != nullptr) Watcher::active->callHostOverload(function, __builtin_return_address(0));
}

int print(const char* format, ...) {
  Speculation::requireOwnTurn();
  va_list values;
  va_start(values, format);
  const int count = std::vprintf(format, values);
  va_end(values);
  return count;
}

void failAssertion(const char* condition, const char* file, int line) {
  if (Watcher::active != nullptr)
    Watcher::active->stopThread(Fault::Kind::Assertion, __builtin_return_address(0));
  std::array<char, 400> action{};
  std::snprintf(action.data(), action.size(), "failed assert(%.300s)", condition);
  stopKernel(Fault::Kind::Assertion, action.data(), file, line);
}

long long nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace seamscope::emulator

void __syncthreads() {  // NOLINT(bugprone-reserved-identifier): the name is CUDA's
  seamscope::emulator::waitAtBarrier(__builtin_return_address(0));
}
