#pragma once

#include <array>

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

std::optional<Finding> detectFailedLaunch(const Evidence& evidence);
std::optional<Finding> detectStoppedKernel(const Evidence& evidence);
std::optional<Finding> detectStrayWrites(const Evidence& evidence);
std::optional<Finding> detectUnwritten(const Evidence& evidence);
std::optional<Finding> detectDisagreement(const Evidence& evidence);
std::optional<Finding> detectUnexplained(const Evidence& evidence);

/// Root causes come before what they lead to.
inline constexpr std::array detectors{detectFailedLaunch, detectStoppedKernel, detectStrayWrites,
                                      detectUnwritten,    detectDisagreement,  detectUnexplained};

}  // namespace seamscope
