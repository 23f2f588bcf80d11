// Watched and traced kernels are compiled with -fsanitize=thread, which makes the compiler call these before
// each memory access. No sanitizer is linked.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "gpu/emulator/comparison_hooks.hpp"
#include "gpu/emulator/seeded_scheduler.hpp"
#include "gpu/emulator/spinning.hpp"
#include "gpu/emulator/watcher.hpp"

using namespace seamscope::emulator;

namespace {

[[gnu::noinline]] void report(const void* address, std::size_t bytes, std::size_t alignment, Access access,
                              const void* site) {
  if (access == Access::VolatileRead) beforePoll(address, bytes);
  if (Watcher::active != nullptr) return Watcher::active->access(address, bytes, alignment, access, site);
  if (HostWatcher::watches(address)) return HostWatcher::report(address, bytes, access);
  SeededScheduler::beforeAccess(address, bytes, access != Access::Read && access != Access::VolatileRead,
                                site);
}

/// Nearly all accesses come this way.
template <std::size_t bytes, Access access>
[[gnu::always_inline]] inline void reportPlain(const void* address, const void* site) {
  constexpr bool writes = access == Access::Write;
  if (Watcher* watcher = Watcher::active) {
    if (watcher->passQuickly<bytes, writes>(address, site)) return;
    return watcher->access(address, bytes, std::min<std::size_t>(bytes, 8), access, site);
  }
  if (!writes && SeededScheduler::mayReadOn(address)) [[likely]]
    return;
  if (SeededScheduler::isRunning()) return SeededScheduler::beforeAccess(address, bytes, writes, site);
  if (HostWatcher::watches(address)) HostWatcher::report(address, bytes, access);
}

/// What -fsanitize=bounds and shift-exponent pass to their handlers.
struct OperandCheck {
  struct Type {
    std::uint16_t kind;
    /// For an integer, its sign in bit 0, and above that the logarithm of its bits.
    std::uint16_t info;
    char name;

    int bits() const { return 1 << (info >> 1); }
    std::int64_t valueOf(std::uint64_t word) const {
      return bits() <= 32 ? static_cast<std::int32_t>(word) : static_cast<std::int64_t>(word);
    }
  };

  const char* file;
  int line;
  int column;
  /// The array and its index, or the value and its count.
  const Type* first;
  const Type* second;
};

}  // namespace

#define DEFINE_HOOK(name, bytes, alignment, access)                                 \
  void name(const void* address) {                                                  \
    report(address, bytes, alignment, Access::access, __builtin_return_address(0)); \
  }
#define DEFINE_PLAIN_HOOK(name, bytes, access)                                \
  void name(const void* address) {                                            \
    reportPlain<bytes, Access::access>(address, __builtin_return_address(0)); \
  }
// The compiler takes 16 bytes as aligned when they lie at a multiple of 8.
#define DEFINE_HOOKS(bytes)                                                           \
  DEFINE_PLAIN_HOOK(__tsan_read##bytes, bytes, Read)                                  \
  DEFINE_PLAIN_HOOK(__tsan_write##bytes, bytes, Write)                                \
  DEFINE_HOOK(__tsan_volatile_read##bytes, bytes, std::min(bytes, 8), VolatileRead)   \
  DEFINE_HOOK(__tsan_volatile_write##bytes, bytes, std::min(bytes, 8), VolatileWrite) \
  DEFINE_HOOK(__tsan_unaligned_read##bytes, bytes, 1, Read)                           \
  DEFINE_HOOK(__tsan_unaligned_write##bytes, bytes, 1, Write)

// The operands are of no interest, so their types do not matter.
#define DEFINE_COMPARISON_HOOK(name)                                                \
  void __sanitizer_cov_trace_##name() {                                             \
    if (reportComparison != nullptr) reportComparison(__builtin_return_address(0)); \
  }
#define DEFINE_COMPARISON_HOOKS(bytes) \
  DEFINE_COMPARISON_HOOK(cmp##bytes) DEFINE_COMPARISON_HOOK(const_cmp##bytes)

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names
extern "C" {

DEFINE_HOOKS(1)
DEFINE_HOOKS(2)
DEFINE_HOOKS(4)
DEFINE_HOOKS(8)
DEFINE_HOOKS(16)

DEFINE_COMPARISON_HOOKS(1)
DEFINE_COMPARISON_HOOKS(2)
DEFINE_COMPARISON_HOOKS(4)
DEFINE_COMPARISON_HOOKS(8)
DEFINE_COMPARISON_HOOK(cmpf)
DEFINE_COMPARISON_HOOK(cmpd)
DEFINE_COMPARISON_HOOK(switch)

void __tsan_read_range(const void* address, std::size_t bytes) {
  report(address, bytes, 1, Access::Read, __builtin_return_address(0));
}
void __tsan_write_range(const void* address, std::size_t bytes) {
  report(address, bytes, 1, Access::Write, __builtin_return_address(0));
}

// Clang 15 and later copy structs through the first. A traced kernel's memcpy and memset are these two.
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes) {
  report(from, bytes, 1, Access::Read, __builtin_return_address(0));
  report(to, bytes, 1, Access::Write, __builtin_return_address(0));
  return std::memmove(to, from, bytes);
}
void* __tsan_memset(void* to, int value, std::size_t bytes) {
  report(to, bytes, 1, Access::Write, __builtin_return_address(0));
  return std::memset(to, value, bytes);
}

void __ubsan_handle_out_of_bounds(const OperandCheck* check, std::uint64_t index) {
  const char* bracket = std::strchr(&check->first->name, '[');
  if (Watcher::active == nullptr || bracket == nullptr) return;
  Watcher::active->indexOutside(check->second->valueOf(index), std::strtoul(bracket + 1, nullptr, 10),
                                __builtin_return_address(0));
}

void __ubsan_handle_shift_out_of_bounds(const OperandCheck* check, std::uint64_t /*value*/,
                                        std::uint64_t count) {
  if (Watcher::active == nullptr) return;
  Watcher::active->shiftTooFar(check->second->valueOf(count), check->first->bits(),
                               __builtin_return_address(0));
}

void __tsan_init() {}
void __tsan_vptr_update(void* /*place*/, void* /*table*/) {}
void __tsan_func_entry(const void* /*caller*/) {
  if (Watcher::active != nullptr && !Fiber::current()->hasRoomBelow(__builtin_frame_address(0)))
    Watcher::active->stopThread(seamscope::Fault::Kind::StackOverflow, __builtin_return_address(0));
  SeededScheduler::beforeCall(__builtin_frame_address(0), __builtin_return_address(0));
}
void __tsan_func_exit() {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
