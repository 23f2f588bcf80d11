#pragma once

// What nvcc gives a kernel, for the host's compiler.

#include <math.h>
#include <stdlib.h>

#include "gpu/emulator/thread_state.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's
#define __global__
#define __device__
#define __host__
// A block stays on one core from start to end, so that core's variables are the block's.
#define __shared__ thread_local

void __syncthreads();

// Internal linkage, so that the watched build's instrumented copies stay its own.
static inline int min(int a, int b) {
  return a < b ? a : b;
}
static inline int max(int a, int b) {
  return a > b ? a : b;
}
// As on a GPU, a NaN loses.
static inline float min(float a, float b) {
  return a < b || isnan(b) ? a : b;
}
static inline float max(float a, float b) {
  return a > b || isnan(b) ? a : b;
}

// A GPU saturates and takes NaN for 0, where C++ leaves the result undefined.
static inline int __float2int_rz(float value) {
  constexpr float limit = 2147483648.0F;
  if (isnan(value)) return 0;
  return value >= limit ? 2147483647 : static_cast<int>(max(value, -limit));
}
static inline int __float2int_rn(float value) {
  return __float2int_rz(rintf(value));
}
// NOLINTEND(bugprone-reserved-identifier)
