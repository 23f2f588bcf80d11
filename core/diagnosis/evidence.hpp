#pragma once

#include "core/compare/difference.hpp"
#include "core/plan/guarded_buffer.hpp"

namespace seamscope {

/// Where result and reference both come from the kernel: how the two runs differed.
struct Disagreement {
  enum class Between { Runs, Blocks, Builds };

  Between between = Between::Runs;
  /// Each in a few words, such as "8×8 blocks".
  std::string result;
  std::string reference;
};

/// All that detectors may see. It holds no name of a filter, variant or file, so none can be judged by name.
struct Evidence {
  Comparison comparison;
  Difference difference;
  std::vector<StrayWrites> strayWrites;
  std::optional<std::string> launchFailure;
  /// Where that failure is of a kernel that had started.
  std::optional<Fault> fault;
  std::optional<Disagreement> disagreement;
};

}  // namespace seamscope
