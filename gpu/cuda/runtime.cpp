#include "gpu/cuda/runtime.hpp"

#include <fmt/core.h>

#include "core/plan/fault.hpp"
#include "core/support/error.hpp"

namespace seamscope::cuda {

std::string explain(cudaError_t status) {
  static_cast<void>(cudaGetLastError());
  return fmt::format("{} ({})", cudaGetErrorString(status), cudaGetErrorName(status));
}

void check(cudaError_t status, std::string_view action) {
  if (status == cudaSuccess) return;
  const std::string reason = explain(status);
  if (status == cudaErrorMemoryAllocation) {
    throw OutOfMemory(fmt::format("There is not enough GPU memory to {}.", action));
  }
  throw Error(fmt::format("CUDA could not {}: {}.", action, reason));
}

bool isKernelFault(cudaError_t status) {
  return status == cudaErrorIllegalAddress || status == cudaErrorLaunchTimeout || status == cudaErrorAssert ||
         (status >= cudaErrorHardwareStackError && status <= cudaErrorLaunchFailure);
}

void checkKernels(cudaError_t status) {
  if (!isKernelFault(status)) return check(status, "run the kernel");
  using enum Fault::Kind;
  const bool illegal = status == cudaErrorIllegalAddress || status == cudaErrorInvalidAddressSpace;
  const Fault::Kind kind = illegal                                 ? IllegalAddress
                           : status == cudaErrorMisalignedAddress  ? MisalignedAddress
                           : status == cudaErrorHardwareStackError ? StackOverflow
                           : status == cudaErrorAssert             ? Assertion
                           : status == cudaErrorLaunchTimeout      ? Timeout
                                                                   : Crash;
  throw KernelFault({kind}, fmt::format("The GPU stopped the kernel: {}.", explain(status)));
}

Stream makeStream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return Stream(stream);
}

Event makeEvent() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "create an event");
  return Event(event);
}

}  // namespace seamscope::cuda
