#pragma once

#include "core/plan/device.hpp"
#include "core/trace/tracer.hpp"
#include "gpu/process/workshop.hpp"

namespace seamscope {

/// The device of that description, in a child process. A kernel that crashes or hangs ends the process, and
/// throws KernelFault; the next call starts another. The workshop outlives it.
std::unique_ptr<Device> isolate(const DeviceInfo& device, const Workshop& workshop);

std::unique_ptr<Tracer> isolateTracer(const Workshop& workshop);

}  // namespace seamscope
