#pragma once

#include "core/diagnosis/evidence.hpp"

namespace seamscope {

struct Finding {
  /// "unwritten", "launch-failed" and so on.
  std::string cause;
  /// Seen happening, as against inferred from the picture.
  bool proven = false;
  std::string message;
  std::string fix;
  std::vector<SourcePlace> places;
};

enum class Verdict { Match, Rounding, Defect };

struct Diagnosis {
  Verdict verdict = Verdict::Match;
  /// Defects alone, the root cause first.
  std::vector<Finding> findings;
};

Diagnosis diagnose(const Evidence& evidence);

/// "match", "rounding" or "defect".
std::string_view nameOf(Verdict verdict);

}  // namespace seamscope
