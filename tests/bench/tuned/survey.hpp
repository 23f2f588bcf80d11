#pragma once

#include "core/plan/device.hpp"

namespace seamscope::test {

/// Small whole weights, none of them 0, with their sum as the divisor.
std::vector<std::string> convolutionSettings(int side);

/// Times the filters of one pass for every type, number of channels and several radii, beside NPP and a copy.
/// With no `filters`, it takes them all.
void survey(Device& device, const std::vector<std::string>& filters);

}  // namespace seamscope::test
