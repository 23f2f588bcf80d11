#pragma once

#include "core/plan/device.hpp"

namespace seamscope {

/// Holds every launch against the device's limits and its kernel's. Throws LaunchError, with the numbers.
void validate(const Plan& plan, const Device& device);

/// The part of that which needs no kernel.
void requireWithinLimits(const Launch& launch, const LaunchLimits& limits, std::size_t staticSharedBytes = 0);

}  // namespace seamscope
