#pragma once

namespace seamscope::emulator {

/// With default values, g++ would not take one that is const for a constant.
struct Index3 {
  unsigned x;
  unsigned y;
  unsigned z;
};

inline constexpr unsigned long sharedMemoryBytes = 49152;
/// What a kernel may ask for with cudaFuncSetAttribute: as much as any GPU gives.
inline constexpr unsigned long mostSharedMemoryBytes = 227UL * 1024;

/// The threads for which a fence or an atomic holds.
enum class Scope : unsigned char { None, Block, Device };
/// Locks are made of atomicCAS and atomicExch, so those two are told from the rest.
enum class AtomicKind : unsigned char { Update, Compare, Exchange };

}  // namespace seamscope::emulator

// CUDA's built-in variables, which a loaded kernel reaches without a call. Whoever starts or resumes a thread
// sets them.
#if defined(SEAMSCOPE_PROGRAM) || defined(SEAMSCOPE_WATCHED)  // the compiler puts no hook before a constant
#define BUILT_IN [[gnu::tls_model("initial-exec")]] extern thread_local __constinit const
#else
#define BUILT_IN [[gnu::tls_model("initial-exec")]] extern thread_local constinit
#endif
BUILT_IN seamscope::emulator::Index3 threadIdx, blockIdx, blockDim, gridDim;
#undef BUILT_IN

namespace seamscope::emulator {

/// A thread's place in the current block, in the order that forms warps.
static inline unsigned rankOf(const Index3& thread) {
  return (thread.z * blockDim.y + thread.y) * blockDim.x + thread.x;
}

}  // namespace seamscope::emulator
