#pragma once

namespace seamscope {

/// Holds the whole block back for up to 40,000 cycles, about 20 µs, so that its neighbours can overtake it.
/// It counts cycles because __nanosleep is coarse: blocks would wake in groups, and leave gaps in the
/// stripes.
__device__ inline void pauseBlock(unsigned seed) {
  if (threadIdx.x == 0 && threadIdx.y == 0 && threadIdx.z == 0) {
    unsigned hash = seed + (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    for (int round = 0; round < 3; ++round) hash = (hash ^ hash >> 15) * 0x9E3779B1U;
    const long long end = clock64() + (hash >> 8) % 40000;
    while (clock64() < end) {
    }
  }
  __syncthreads();
}

}  // namespace seamscope
