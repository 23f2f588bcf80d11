#pragma once

#include "core/plan/device.hpp"

namespace seamscope::cuda {

/// On that GPU, which must be current. `kernel` is what cudaLaunchKernel takes.
Occupancy occupancyOf(const void* kernel, const Launch& launch, int ordinal);

}  // namespace seamscope::cuda
