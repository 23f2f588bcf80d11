#include "gpu/language/thread_state.hpp"
#include "gpu/emulator/shared_memory.hpp"

using namespace seamscope::emulator;

thread_local constinit Index3 threadIdx{};
thread_local constinit Index3 blockIdx{};
thread_local constinit Index3 blockDim{};
thread_local constinit Index3 gridDim{};
alignas(16) thread_local constinit float sharedMemory[sharedMemoryBytes / sizeof(float)]{};
