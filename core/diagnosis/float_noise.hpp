#pragma once

#include "core/diagnosis/evidence.hpp"

namespace seamscope {

/// Raises the usual tolerance of a float result where the few errors beyond it are only the tail of those
/// within it, as after a long sum that cancels. Returns a note if it did.
std::optional<std::string> allowFloatNoise(Evidence& evidence, Progress& progress);

}  // namespace seamscope
