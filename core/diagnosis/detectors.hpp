#pragma once

#include <array>

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

std::optional<Finding> detectFailedLaunch(const Evidence& evidence);
std::optional<Finding> detectStrayWrites(const Evidence& evidence);
std::optional<Finding> detectUnwritten(const Evidence& evidence);
std::optional<Finding> detectUnexplained(const Evidence& evidence);

/// Root causes come before what they lead to.
inline constexpr std::array detectors{detectFailedLaunch, detectStrayWrites, detectUnwritten,
                                      detectUnexplained};

}  // namespace seamscope
