#pragma once

#include <set>

#include "core/excerpt/excerpt.hpp"

namespace seamscope {

// The lines of a whole file that a lecturer has chosen, by their numbers.

/// Those at which the finding has a place in `file` are marked.
Excerpt linesWith(Excerpt whole, const std::set<int>& numbers, const Finding& finding,
                  const std::string& file);

/// With what takes their place in `fixed`.
Excerpt changesTo(const Excerpt& whole, const std::set<int>& numbers, const Excerpt& fixed);

}  // namespace seamscope
