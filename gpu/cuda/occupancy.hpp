#pragma once

#include "core/plan/device.hpp"

namespace seamscope::cuda {

/// What a launch takes of a multiprocessor.
struct Footprint {
  /// How many fit.
  int blocks = 0;
  int registers = 0;
  int staticSharedBytes = 0;
};

Occupancy occupancyOf(const Footprint& footprint, const Launch& launch, int ordinal);

/// On that GPU, which must be current. `kernel` is what cudaLaunchKernel takes.
Occupancy occupancyOf(const void* kernel, const Launch& launch, int ordinal);

}  // namespace seamscope::cuda
