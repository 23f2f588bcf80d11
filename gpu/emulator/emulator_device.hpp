#pragma once

#include "core/plan/device.hpp"

namespace seamscope {

/// Runs the kernels on the CPU: on all cores, or when watched on one, under the seeded scheduler.
std::unique_ptr<Device> openEmulator();

}  // namespace seamscope
