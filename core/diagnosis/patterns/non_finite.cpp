#include <fmt/core.h>

#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/frame.hpp"
#include "core/diagnosis/patterns/stripes.hpp"
#include "core/support/text.hpp"

namespace seamscope::patterns {

std::optional<Finding> detectNonFinite(const Scene& scene) {
  const Difference& difference = scene.evidence.difference;
  if (difference.nonFinite.count == 0) return std::nullopt;
  const Comparison& comparison = scene.evidence.comparison;
  Comparison onlyNonFinite = comparison;
  onlyNonFinite.reference.tolerance = HUGE_VAL;
  const Scene spots(scene.evidence, onlyNonFinite);
  if (spots.wrong.empty()) return std::nullopt;

  bool nan = false;
  bool infinite = false;
  for (const Pixel pixel : spots.wrong) {
    for (int channel = 0; channel < scene.channels; ++channel) {
      if (!std::isfinite(scene.reference.at(pixel.x, pixel.y, channel))) continue;
      nan |= std::isnan(scene.output.at(pixel.x, pixel.y, channel));
      infinite |= std::isinf(scene.output.at(pixel.x, pixel.y, channel));
    }
  }
  const std::string pixels = counted(difference.nonFinite.count, "pixel");
  Finding finding{"non-finite", false};
  if (nan || infinite) {
    finding.message =
        fmt::format("The output is {} in {} where the reference is finite. {}",
                    !infinite ? "NaN"
                    : nan     ? "NaN or infinite"
                              : "infinite",
                    pixels,
                    nan ? "That comes of 0 / 0, or the root or logarithm of a negative number."
                        : "That comes of a division by zero, or a value too large for its type.");
    finding.fix =
        "Guard each divisor, as in sum / fmaxf(weight, 1e-12f), and clamp what goes into sqrtf, logf, powf "
        "and acosf.";
  } else {
    finding.message =
        fmt::format("The reference is NaN or infinite in {} where the output is finite.", pixels);
    finding.fix =
        "Treat such values alike on both sides. fminf, fmaxf and a conversion to an integer drop a NaN.";
  }
  finding.example = spots.wrong.front();
  if (const std::optional<Frame> frame = findFrame(spots)) {
    finding.message += fmt::format(" They lie in {}.", frame->place());
    finding.outlines = frame->strips(scene.width, scene.height);
  } else if (const Stripes stripes = findStripes(spots); !stripes.empty()) {
    finding.message += fmt::format(" {}", stripes.sentence());
    finding.period = stripes.period();
    finding.outlines = stripes.blocksAt(spots.wrong.front(), scene);
  }
  if (difference.wrong.count > 0)
    finding.consequences = {fmt::format("The values of {} more are finite, but wrong.",
                                        counted(difference.wrong.count, "pixel"))};
  return finding;
}

}  // namespace seamscope::patterns
