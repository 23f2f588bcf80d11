#include <fmt/core.h>

#include "gpu/cuda/cuda_device.hpp"
#include "gpu/cuda/runtime.hpp"

namespace seamscope {
namespace {

std::string versionText(int version) {
  return version == 0 ? "" : fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace

CudaStatus cudaStatus() {
  int driver = 0;
  static_cast<void>(cudaDriverGetVersion(&driver));  // stays 0 without one
  CudaStatus status{versionText(CUDART_VERSION), versionText(driver)};
  const std::string neededDriver = CUDART_VERSION >= 13000 ? "580" : "525";

  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  if (driver == 0) {
    status.problem = "no NVIDIA driver is installed";
    status.remedy =
        fmt::format("If this machine has an NVIDIA GPU, install driver {} or later.", neededDriver);
  } else if (result == cudaErrorInsufficientDriver) {
    status.problem = fmt::format("the driver supports CUDA {}, and this build needs {}", status.driverVersion,
                                 status.toolkitVersion);
    status.remedy =
        fmt::format("Install driver {} or later, or build Seamscope with an older toolkit.", neededDriver);
  } else if (result != cudaSuccess) {
    status.problem = cuda::explain(result);
    status.remedy = "Check that nvidia-smi lists the GPU, and that CUDA_VISIBLE_DEVICES does not hide it.";
  }
  for (int ordinal = 0; result == cudaSuccess && ordinal < count; ++ordinal) {
    cudaDeviceProp properties{};
    static_cast<void>(cudaGetDeviceProperties(&properties, ordinal));  // opening such a GPU reports the error
    status.gpus.push_back(
        {properties.name, 10 * properties.major + properties.minor, properties.totalGlobalMem});
  }
  return status;
}

}  // namespace seamscope
