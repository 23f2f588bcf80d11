#include <cfloat>
#include <climits>

#include "core/filters/built_in.hpp"
#include "core/filters/plans.hpp"
#include "core/filters/references.hpp"
#include "core/support/error.hpp"

namespace seamscope {
namespace convolution {

/// The call's weights as the kernels take them: floats, with odd sides.
struct Taps {
  explicit Taps(const FilterCall& call) : divisor(call.real("divisor")) {
    const Weights& given = call.parameters.at("weights").weights();
    radiusX = given.columns / 2;
    radiusY = given.rows() / 2;
    for (const double weight : given.resized(2 * radiusX + 1, 2 * radiusY + 1).values) {
      values.push_back(static_cast<float>(weight));
      gain += std::abs(weight);
      whole = whole && weight == std::floor(weight);
    }
  }

  int radius() const { return std::max(radiusX, radiusY); }
  double roundings() const { return static_cast<double>(values.size() + 1) * gain / std::abs(divisor); }

  float divisor;
  int radiusX = 0;
  int radiusY = 0;
  std::vector<float> values;
  double gain = 0;
  bool whole = divisor == std::floor(divisor);
};

/// Floats will do while whole sums and their ties are exact in them, or others are off by under half a level.
bool floatsWillDo(const FilterCall& call, const Taps& taps) {
  if (isFloat(call.image.type())) return true;
  if (!taps.whole) return roundingError(call.fullScale, taps.roundings()) < 1;
  // A power of two divides exactly, so no bit is needed for the tie. A binomial blur's 256 just fits then.
  const bool dividesExactly =
      call.image.type() == PixelType::U16 && std::abs(taps.divisor) == std::exp2(std::ilogb(taps.divisor));
  return taps.gain * call.fullScale < (dividesExactly ? 2 : 1) / FLT_EPSILON;
}

std::string kernelFor(const FilterCall& call, const char* name, const Taps& taps) {
  return instance(name, call.image.type(), floatsWillDo(call, taps) ? "float" : "double");
}

/// Weights as tensor cores take them: times `scale`, and rounded to one or two signed bytes.
struct FixedPoint {
  float scale;
  int digits;
};

/// The coarsest that is exact, or else the finest, if that moves a result by under a quarter of a level.
std::optional<FixedPoint> fixedPointOf(const Taps& taps) {
  constexpr int largestDigit = 127;
  std::optional<FixedPoint> best;
  for (int bits = 0; bits <= 24; ++bits) {
    const float scale = std::ldexp(1.0F, bits);
    double largest = 0;
    double error = 0;
    for (const float weight : taps.values) {
      largest = std::max<double>(largest, std::abs(std::rint(weight * scale)));
      error += std::abs(std::rint(weight * scale) / scale - weight);
    }
    if (largest > 257 * largestDigit) break;
    if (255 * error < std::abs(taps.divisor) / 4) best = FixedPoint{scale, largest > largestDigit ? 2 : 1};
    if (error == 0) break;
  }
  return best;
}

/// For 5×5 weights that are each a signed byte: two words a row, with the fifth weight in the sixth byte.
std::optional<std::vector<int>> inPairs(const Taps& taps) {
  if (taps.radiusX != 2 || taps.radiusY != 2 || !taps.whole || cv::norm(taps.values, cv::NORM_INF) > INT8_MAX)
    return std::nullopt;
  std::vector<int> words(10);
  for (std::size_t tap = 0; tap < taps.values.size(); ++tap) {
    const auto byte = static_cast<std::uint8_t>(static_cast<int>(taps.values[tap]));
    words[tap / 5 * 2 + tap % 5 / 4] |= byte << 8 * (tap % 5 == 4 ? 1 : tap % 5);
  }
  return words;
}

std::vector<Argument> extrasOf(const Taps& taps) {
  return {taps.radiusX, taps.radiusY, weightsArgument(), taps.divisor};
}

Plan plain(const FilterCall& call, BlockSize block) {
  const Taps taps(call);
  return withWeights(plainWindow(kernelFor(call, "convolutionPlain", taps), call, block, extrasOf(taps)),
                     taps.values);
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return tiledWindow(plain(call, block), block, Taps(call).radius());
}

Plan tuned(const FilterCall& call, BlockSize block) {
  const Taps taps(call);
  const Layout& layout = call.image.layout();
  const int radius = taps.radius();
  const bool floats = floatsWillDo(call, taps);
  const auto planOf = [&](std::string kernel, const PatchRule& rule, std::vector<Argument> extras) {
    return withWeights(tunedWindow(std::move(kernel), call, block, rule, std::move(extras)), taps.values);
  };
  if (const auto fixed = fixedPointOf(taps); fixed && floats && suitsTensorCores(layout, block)) {
    std::vector<Argument> extras = extrasOf(taps);
    extras.insert(extras.end(), {fixed->scale, fixed->digits});
    return planOf("convolutionBanded", bandedRule(layout, radius, fixed->digits * (2 * taps.radiusY + 1)),
                  extras);
  }
  const bool wide = layout.type == PixelType::U16;
  if (const auto words = inPairs(taps); words && wide && floats) {
    return withWeights(tunedWindow(layoutInstance("convolutionInPairs", call), call, block,
                                   stripRule(layout, radius), {weightsArgument(), taps.divisor}),
                       *words);
  }
  if (wide && floats && taps.radiusX == taps.radiusY && (radius == 1 || radius == 2)) {
    return planOf(layoutInstance("convolutionTuned", call, std::to_string(radius)), stripRule(layout, radius),
                  {weightsArgument(), taps.divisor});
  }
  const bool ints = wide && !floats && taps.whole && taps.gain * call.fullScale <= INT_MAX;
  return planOf(ints ? "convolutionSliding<u16, int>" : kernelFor(call, "convolutionSliding", taps),
                columnRule(layout, radius), extrasOf(taps));
}

Plan inPlace(const FilterCall& call, BlockSize block) {
  const Taps taps(call);
  const Layout& layout = call.image.layout();
  Plan plan = withWeights(startPlan(call, layout.type), taps.values);
  const BufferId image = plan.add({"image", layout.as(PixelType::F32)});
  std::vector<Argument> arguments = extrasOf(taps);
  arguments.insert(arguments.begin(), {image, image, call.integer("border")});
  addFloatCopy(plan, block, image);
  plan.launches.push_back(
      overPixels(instance("convolutionPlain", PixelType::F32, "float"), layout, block, arguments));
  plan.launches.push_back(
      overPixels(instance("fromFloat", layout.type), layout, block, {image, outputBuffer, 1.0F}));
  return plan;
}

Reference reference(const FilterCall& call, Progress& progress) {
  const Taps taps(call);
  const cv::Mat weights = cv::Mat(taps.values).reshape(1, 2 * taps.radiusY + 1);
  const Accuracy accuracy{taps.roundings() + 1, taps.whole,
                          taps.gain / std::min(1.0F, std::abs(taps.divisor))};
  return windowReference(call, progress, taps.radius(), accuracy, [&](const cv::Mat& band) {
    cv::Mat samples;
    band.convertTo(samples, CV_64F);
    cv::Mat sums = cv::Mat::zeros(samples.size(), samples.type());
    const cv::Range inner(taps.radiusY, band.rows - taps.radiusY);
    // A row at a time, since OpenCV takes a large window through a Fourier transform, which is not exact.
    for (int row = 0; row < weights.rows; ++row) {
      if (cv::countNonZero(weights.row(row)) == 0) continue;
      cv::Mat part;
      cv::filter2D(samples.rowRange(inner + (row - taps.radiusY)), part, CV_64F, weights.row(row));
      sums.rowRange(inner) += part;
    }
    // Truly divided: a product with the reciprocal can miss a tie.
    for (double& sum : cv::Mat_<double>(sums.reshape(1))) sum /= taps.divisor;
    return sums;
  });
}

void requireDivisor(const Parameters& parameters) {
  if (std::abs(parameters.at("divisor")) < 1e-6)
    throw Error(
        "divisor cannot be 0, or within 0.000001 of it. The sum of the weights keeps the brightness.");
}

}  // namespace convolution

Filter convolutionFilter() {
  using namespace convolution;
  using Kind = Parameter::Kind;
  std::vector<Variant> variants =
      windowVariants(plain, tiled, tuned,
                     "Tensor cores weigh bytes. For other types, a thread's run of pixels shares its loads.");
  variants.push_back({"in-place",
                      "Is given one image to read and to write. With weights that only look ahead, the race "
                      "hides while blocks run in order.",
                      inPlace, "plain"});
  return {.name = "convolution",
          .summary = "A weighted sum, with the weights laid over the image as they are written.",
          .parameters = {{"weights", "The weights, row by row.", Kind::Grid,
                          Weights::parse("0,-1,0;-1,5,-1;0,-1,0")},
                         {"divisor", "What the sum is divided by.", Kind::Real, 1, -16777216, 16777216},
                         borderParameter()},
          .variants = variants,
          .reference = reference,
          .requireCompatible = requireDivisor};
}

}  // namespace seamscope
