#include "gpu/emulator/thread_state.hpp"

#include "gpu/emulator/cuda_language.hpp"
#include "gpu/emulator/fiber.hpp"

using namespace seamscope::emulator;

thread_local constinit Index3 threadIdx;
thread_local constinit Index3 blockIdx;
thread_local constinit Index3 blockDim;
thread_local constinit Index3 gridDim;
thread_local constinit float sharedMemory[sharedMemoryBytes / sizeof(float)]{};

void __syncthreads() {  // NOLINT(bugprone-reserved-identifier): the name is CUDA's
  Fiber::pause(Stop::Barrier);
}
