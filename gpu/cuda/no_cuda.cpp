#include "gpu/cuda/cuda_device.hpp"
#include "gpu/cuda/nvrtc.hpp"

namespace seamscope {

CudaStatus cudaStatus() {
  return {.problem = "this build has the emulator alone",
          .remedy = "Install the CUDA Toolkit 12 or 13, put nvcc on the PATH, and build again."};
}

std::unique_ptr<Device> openCuda(int /*ordinal*/) {
  throw Error("This build has the emulator alone.");
}

bool cuda::canCompile() {
  return false;
}

cuda::CompiledProgram cuda::compile(const Program& /*program*/, bool /*shaken*/, int /*architecture*/) {
  throw Error("This build has the emulator alone.");
}

}  // namespace seamscope
