#pragma once

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

/// Puts the root cause first, and makes each finding that follows from an earlier one a consequence of it.
std::vector<Finding> rootCauses(std::vector<Finding> findings, const Evidence& evidence);

}  // namespace seamscope
