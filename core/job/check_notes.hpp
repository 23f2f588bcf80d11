#pragma once

#include "core/job/outcome.hpp"

namespace seamscope {

/// Sentences on why a clean verdict may not be the whole truth.
std::vector<std::string> checkNotes(const Outcome& outcome, bool knownFaulty, bool usesOwnTolerance);

}  // namespace seamscope
