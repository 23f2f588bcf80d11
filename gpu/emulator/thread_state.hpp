#pragma once

#include <cstddef>

namespace seamscope::emulator {

struct Index3 {
  unsigned x = 0;
  unsigned y = 0;
  unsigned z = 0;
};

inline constexpr std::size_t sharedMemoryBytes = 49152;

}  // namespace seamscope::emulator

// CUDA's built-in variables. Whoever starts or resumes a thread sets them.
extern thread_local constinit seamscope::emulator::Index3 threadIdx;
extern thread_local constinit seamscope::emulator::Index3 blockIdx;
extern thread_local constinit seamscope::emulator::Index3 blockDim;
extern thread_local constinit seamscope::emulator::Index3 gridDim;

/// Dynamic shared memory, under the name that the built-in kernels declare it by.
extern thread_local constinit float sharedMemory[seamscope::emulator::sharedMemoryBytes / sizeof(float)];
