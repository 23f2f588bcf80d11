#pragma once

#include "core/diagnosis/diagnosis.hpp"

// Causes that are inferred from the pictures alone. docs/compare.md says how each is recognised.
namespace seamscope {

/// The root cause first; usually one finding or none. Never `unwritten` or `unexplained`. It also looks at
/// differences within rounding, unless the user gave the tolerance.
std::vector<Finding> inferPatterns(const Evidence& evidence);

Period periodOfErrors(const Evidence& evidence);

/// "The wrong pixels repeat every 16 rows, on the first and last row of each block."
std::optional<std::string> describeStripes(const Evidence& evidence);

/// Whether a run with another block size would settle if a suspected seam follows the blocks.
bool wantsOtherBlock(const Evidence& evidence);

}  // namespace seamscope
