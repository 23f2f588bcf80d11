// The watched kernels are compiled with -fsanitize=thread, which makes the compiler call these before each
// memory access. No sanitizer is linked.
#include <cstring>

#include "gpu/emulator/seeded_scheduler.hpp"

using seamscope::emulator::Access;
using seamscope::emulator::SeededScheduler;

#define DEFINE_HOOKS(read, write)                                                       \
  void read(const void* address) {                                                      \
    SeededScheduler::beforeAccess(address, Access::Read, __builtin_return_address(0));  \
  }                                                                                     \
  void write(const void* address) {                                                     \
    SeededScheduler::beforeAccess(address, Access::Write, __builtin_return_address(0)); \
  }

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names
extern "C" {

DEFINE_HOOKS(__tsan_read1, __tsan_write1)
DEFINE_HOOKS(__tsan_read2, __tsan_write2)
DEFINE_HOOKS(__tsan_read4, __tsan_write4)
DEFINE_HOOKS(__tsan_read8, __tsan_write8)
DEFINE_HOOKS(__tsan_read16, __tsan_write16)
DEFINE_HOOKS(__tsan_unaligned_read2, __tsan_unaligned_write2)
DEFINE_HOOKS(__tsan_unaligned_read4, __tsan_unaligned_write4)
DEFINE_HOOKS(__tsan_unaligned_read8, __tsan_unaligned_write8)
DEFINE_HOOKS(__tsan_unaligned_read16, __tsan_unaligned_write16)

void __tsan_read_range(const void* address, std::size_t /*bytes*/) {
  SeededScheduler::beforeAccess(address, Access::Read, __builtin_return_address(0));
}
void __tsan_write_range(const void* address, std::size_t /*bytes*/) {
  SeededScheduler::beforeAccess(address, Access::Write, __builtin_return_address(0));
}

// Clang 15 and later copy structs through this.
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes) {
  __tsan_read_range(from, bytes);
  __tsan_write_range(to, bytes);
  return std::memcpy(to, from, bytes);
}

void __tsan_init() {}
void __tsan_vptr_update(void* /*place*/, void* /*table*/) {}
void __tsan_func_entry(const void* /*caller*/) {
  SeededScheduler::beforeCall(__builtin_frame_address(0), __builtin_return_address(0));
}
void __tsan_func_exit() {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
