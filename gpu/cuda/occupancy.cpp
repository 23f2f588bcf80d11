#include "gpu/cuda/occupancy.hpp"

#include "gpu/cuda/runtime.hpp"

namespace seamscope::cuda {

namespace {

constexpr const char* occupancyAction = "work out the occupancy";

}  // namespace

Occupancy occupancyOf(const void* kernel, const Launch& launch, int ordinal) {
  cudaFuncAttributes function{};
  check(cudaFuncGetAttributes(&function, kernel), occupancyAction);
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, static_cast<int>(launch.block.count()),
                                                      launch.sharedBytes),
        occupancyAction);
  return occupancyOf(Footprint{blocks, function.numRegs, static_cast<int>(function.sharedSizeBytes)}, launch,
                     ordinal);
}

Occupancy occupancyOf(const Footprint& footprint, const Launch& launch, int ordinal) {
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, ordinal), occupancyAction);
    return value;
  };
  const auto threads = static_cast<int>(launch.block.count());
  const int blocks = footprint.blocks;

  // The runtime gives the number alone. The limit is the first resource that has no room for one more block.
  constexpr int sharedGranule = 128;
  const int warpSize = attribute(cudaDevAttrWarpSize);
  const int warps = (threads + warpSize - 1) / warpSize;
  const int mostWarps = attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / warpSize;
  const auto shared = static_cast<int>(launch.sharedBytes) + footprint.staticSharedBytes;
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
  return {static_cast<double>(blocks * warps) / mostWarps, limit, blocks, footprint.registers, shared};
}

}  // namespace seamscope::cuda
