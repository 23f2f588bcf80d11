#include "core/compare/tolerance.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/array/opencv.hpp"
#include "core/compare/extreme_values.hpp"

namespace seamscope {
namespace {

double toleranceOfRange(const Extremes& range, Encoding encoding) {
  if (encoding == Encoding::Half) return 1e-3 * std::max(range.span(), range.magnitude());
  return 1e-5 * (range.span() > 0 ? range.span() : std::abs(range.highest));
}

/// The tolerances of a float image, which are nowhere larger than that of its whole range.
Reference floatTolerances(const Image& image, Encoding encoding, const Image& input) {
  // The reference itself shows how far the kernel spreads a value. This reach only has to cover the pixels
  // in between, where large terms cancel.
  constexpr int reach = 2;
  constexpr double largestGain = 64;
  const Extremes whole = finiteExtremes(image);
  const double usual = toleranceOfRange(whole, encoding);
  const std::optional<ExtremeValues> inInput = findExtremeValues(input, reach);
  const double inputMagnitude = inInput         ? largestOrdinary(input, *inInput)
                                : input.empty() ? 0
                                                : finiteExtremes(input).magnitude();
  // What a filter can make of ordinary input is ordinary, such as strong edges in a smooth picture.
  std::optional<ExtremeValues> extreme = findExtremeValues(
      image, reach, inInput ? inputMagnitude : std::max(alwaysOrdinary, largestGain * inputMagnitude));
  if (!extreme) return {image, usual};

  if (input.empty()) addCancelledRegions(*extreme, image);
  cv::Mat1f& nearby = extreme->nearby;
  if (inInput && inInput->nearby.size() == nearby.size())
    nearby = cv::max(cv::Mat(nearby), cv::Mat(inInput->nearby));
  const Extremes ordinary = rangeAwayFrom(nearby, image);
  // Small results may be differences of large terms. Without the input, we can only leave room for that.
  const double ofCancelledTerms =
      input.empty() ? std::min(1e-6 * whole.magnitude(), 5e-4 * std::max(1.0, ordinary.span()))
                    : roundingError(inputMagnitude, 32);
  const double share = toleranceOfRange({0, 1}, encoding);
  return {.image = image,
          .tolerance = std::min(usual, std::max(toleranceOfRange(ordinary, encoding), ofCancelledTerms)),
          .localTolerance = fromMat(cv::min(cv::Mat(nearby * share), std::min<double>(usual, FLT_MAX)))};
}

}  // namespace

Reference withDefaultTolerance(Reference reference, Encoding encoding, const Image& input) {
  if (!isFloat(reference.image.type())) {
    const auto [lowest, highest] = finiteExtremes(reference.image);
    const bool isMask = lowest == 0 && highest == 1;  // in which a difference of 1 is the only possible error
    // One row or column of 32-bit integers is a histogram or a list of sums.
    const Layout& layout = reference.image.layout();
    const bool isCounts = layout.type == PixelType::I32 && std::min(layout.width, layout.height) == 1;
    reference.tolerance = std::max(reference.tolerance, isMask || isCounts ? 0.0 : 1.0);
    return reference;
  }
  if (reference.image.isFromHalves()) encoding = Encoding::Half;
  const Reference defaults = floatTolerances(reference.image, encoding, input);
  reference.tolerance = std::max(reference.tolerance, defaults.tolerance);
  if (Image& local = reference.localTolerance; !defaults.localTolerance.empty()) {
    local = local.empty() ? defaults.localTolerance
                          : fromMat(cv::max(asMat(local), asMat(defaults.localTolerance)));
  }
  return reference;
}

Reference withGivenTolerance(Reference reference, double tolerance) {
  return {std::move(reference.image), tolerance, std::move(reference.undecided)};
}

bool hidesVisibleErrors(const Reference& reference, double largestError) {
  if (!isFloat(reference.image.type())) return false;
  const DisplayRange range = displayRange(reference.image);
  const double span = range.high - range.low;
  // The extremes come last, since finding them reads every sample.
  return std::min(largestError, reference.tolerance) > 0.01 * span &&
         finiteExtremes(reference.image).span() > 100 * span;
}

double roundingError(double magnitude, double roundings) {
  return roundings * (magnitude * FLT_EPSILON + FLT_TRUE_MIN);
}

}  // namespace seamscope
