#pragma once

#include "core/compare/difference.hpp"
#include "core/plan/guarded_buffer.hpp"

namespace seamscope {

/// All that detectors may see. It holds no name of a filter, variant or file, so none can be judged by name.
struct Evidence {
  Comparison comparison;
  Difference difference;
  std::vector<StrayWrites> strayWrites;
  std::optional<std::string> launchFailure;
};

}  // namespace seamscope
