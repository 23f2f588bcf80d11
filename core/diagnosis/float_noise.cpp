#include "core/diagnosis/float_noise.hpp"

#include <fmt/core.h>

#include "core/support/text.hpp"

namespace seamscope {

std::optional<std::string> allowFloatNoise(Evidence& evidence, Progress& progress) {
  constexpr double longestTail = 4;
  constexpr std::uint64_t withinForEachBeyond = 20;
  const Difference& difference = evidence.difference;
  const std::uint64_t beyond = difference.wrong.count;
  double& tolerance = evidence.comparison.reference.tolerance;
  // A tolerance of 1 or more is that of integers, whatever type they are compared in.
  if (evidence.toleranceGiven || !isFloat(evidence.comparison.output.type()) || tolerance >= 1 ||
      beyond == 0 || difference.largest > longestTail * tolerance ||
      beyond * withinForEachBeyond > difference.rounding.count)
    return std::nullopt;
  std::string note = fmt::format(
      "The usual tolerance of {} is passed in {}, by float noise like that of the rest. It was raised to {}.",
      brief(tolerance), counted(beyond, "pixel"), brief(longestTail * tolerance));
  tolerance *= longestTail;
  evidence.difference = measure(evidence.comparison, progress);
  return note;
}

}  // namespace seamscope
