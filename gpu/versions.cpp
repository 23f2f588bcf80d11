#include "gpu/versions.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#include "gpu/cuda/cuda_device.hpp"

namespace seamscope {

std::vector<std::pair<std::string, std::string>> machineVersions() {
  const CudaStatus cuda = cudaStatus();
  std::vector<std::pair<std::string, std::string>> versions{
      {"CUDA runtime", cuda.toolkitVersion.empty() ? "none in this build" : cuda.toolkitVersion},
      {"CUDA driver", cuda.driverVersion.empty() ? "none" : cuda.driverVersion}};
  for (const Gpu& gpu : cuda.gpus)
    versions.emplace_back("GPU", fmt::format("{}, sm_{}", gpu.name, gpu.architecture));
  if (utsname system{}; uname(&system) == 0)
    versions.emplace_back("System", fmt::format("{} {}, {}", system.sysname, system.release, system.machine));
  return versions;
}

}  // namespace seamscope
