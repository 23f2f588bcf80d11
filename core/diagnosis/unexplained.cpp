#include <fmt/format.h>

#include "core/diagnosis/detectors.hpp"
#include "core/support/text.hpp"

namespace seamscope {

std::optional<Finding> detectUnexplained(const Evidence& evidence) {
  const Difference& difference = evidence.difference;
  if (evidence.launchFailure || evidence.disagreement ||
      difference.wrong.count + difference.nonFinite.count == 0)
    return std::nullopt;
  std::vector<std::string> sentences;
  if (difference.wrong.count > 0) {
    const double tolerance = evidence.comparison.reference.tolerance;
    sentences.push_back(
        fmt::format("The result differs from the reference{} in {}; the worst is at x={}, y={}.",
                    tolerance > 0 ? " by more than " + brief(tolerance) : "",
                    counted(difference.wrong.count, "pixel"), difference.worstX, difference.worstY));
  }
  if (difference.nonFinite.count > 0) {
    sentences.push_back(fmt::format("In {}, only one of result and reference is finite.",
                                    counted(difference.nonFinite.count, "pixel")));
  }
  return Finding{
      "unexplained", false, fmt::to_string(fmt::join(sentences, " ")),
      "Change the block size and run again. A pattern that follows the blocks points at a halo or a "
      "race; one that moves between shaken runs is a race."};
}

}  // namespace seamscope
