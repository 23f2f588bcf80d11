#include "gpu/cuda/occupancy.hpp"

#include "gpu/cuda/runtime.hpp"

namespace seamscope::cuda {

Occupancy occupancyOf(const void* kernel, const Launch& launch, int ordinal) {
  constexpr const char* action = "work out the occupancy";
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, ordinal), action);
    return value;
  };
  const auto threads = static_cast<int>(launch.block.count());
  cudaFuncAttributes function{};
  check(cudaFuncGetAttributes(&function, kernel), action);
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, launch.sharedBytes), action);

  // The runtime gives the number alone. The limit is the first resource that has no room for one more block.
  constexpr int sharedGranule = 128;
  const int warpSize = attribute(cudaDevAttrWarpSize);
  const int warps = (threads + warpSize - 1) / warpSize;
  const int mostWarps = attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / warpSize;
  const auto shared = static_cast<int>(launch.sharedBytes + function.sharedSizeBytes);
  const int granules =
      (shared + attribute(cudaDevAttrReservedSharedMemoryPerBlock) + sharedGranule - 1) / sharedGranule;
  const char* limit = "registers";
  if ((blocks + 1) * warps > mostWarps) {
    limit = "threads";
  } else if (blocks >= attribute(cudaDevAttrMaxBlocksPerMultiprocessor)) {
    limit = "blocks";
  } else if ((blocks + 1) * granules * sharedGranule >
             attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor)) {
    limit = "shared memory";
  }
  return {static_cast<double>(blocks * warps) / mostWarps, limit, blocks, function.numRegs, shared};
}

}  // namespace seamscope::cuda
