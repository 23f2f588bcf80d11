#pragma once

#include "gpu/cuda/pause_block.cuh"
#include "gpu/kernel_table.hpp"

namespace seamscope::KERNEL_BUILD {

#ifndef SHAKE_KERNELS

template <auto kernel, typename... Parameters>
KernelEntry entryOf() {
  return {reinterpret_cast<const void*>(kernel)};
}

#else

/// The kernel, unchanged, after the pause. The seed is one more argument in front.
template <auto kernel, typename... Parameters>
__global__ void shaken(unsigned seed, Parameters... arguments) {
  pauseBlock(seed);
  kernel(arguments...);
}

template <auto kernel, typename... Parameters>
KernelEntry entryOf() {
  return {reinterpret_cast<const void*>(&shaken<kernel, Parameters...>)};
}

// One kernel cannot call another, so in this build those that follow are device functions.
#undef __global__
#define __global__ __device__

#endif

}  // namespace seamscope::KERNEL_BUILD
