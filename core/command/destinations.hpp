#pragma once

#include "core/command/comparison_options.hpp"

namespace seamscope {

/// Throws an Error for a picture that could not be saved, or that would replace an input or another picture.
void checkDestinations(const CommandLine& line, const ComparedFiles& compared);

}  // namespace seamscope
