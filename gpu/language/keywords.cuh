#pragma once

// CUDA's keywords, for the host's compiler.

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's

#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
// A block stays on one core from start to end, so that core's variables are the block's.
#ifdef SEAMSCOPE_TRACED
// The arrays lie far apart, so that an index past the end of one does not pass for an index into the next.
#define __shared__ thread_local __attribute__((aligned(65536)))
#else
#define __shared__ thread_local
#endif
// A struct that a call passes or returns gets no hook.
#if defined(SEAMSCOPE_TRACED) || defined(SEAMSCOPE_WATCHED)
#define __global__ __attribute__((flatten))
#else
#define __global__
#endif
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
// NOLINTEND(bugprone-reserved-identifier)
