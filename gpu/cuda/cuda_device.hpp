#pragma once

#include "core/plan/device.hpp"

// A build without nvcc has these too, and reports no GPU.
namespace seamscope {

struct Gpu {
  std::string name;
  /// 90 for compute capability 9.0.
  int architecture = 0;
  std::size_t memoryBytes = 0;
};

struct CudaStatus {
  /// "13.0"; empty when absent.
  std::string toolkitVersion;
  std::string driverVersion;
  /// By CUDA's ordinal.
  std::vector<Gpu> gpus;
  /// When there is no GPU: why, in a clause, and what to do, in a sentence.
  std::string problem;
  std::string remedy;
};

CudaStatus cudaStatus();

/// Throws Error.
std::unique_ptr<Device> openCuda(int ordinal);

}  // namespace seamscope
