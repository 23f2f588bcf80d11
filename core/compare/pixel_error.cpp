#include "core/compare/pixel_error.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace seamscope {
namespace {

template <typename Sample>
PixelError errorOfPixel(const Sample* output, const Sample* expected, int channels, double tolerance,
                        double& squares) {
  double largest = 0;
  double sum = 0;
  for (int channel = 0; channel < channels; ++channel) {
    // Whether a sum of infinities gives NaN depends on its order, so all non-finite values agree.
    if (std::isfinite(output[channel]) != std::isfinite(expected[channel])) return {ErrorKind::NonFinite};
    if (!std::isfinite(output[channel])) continue;
    const double difference = std::abs(static_cast<double>(output[channel]) - expected[channel]);
    largest = std::max(largest, difference);
    sum += difference * difference;
  }
  if (largest == 0) return {};
  squares += sum;
  return {largest > tolerance ? ErrorKind::Wrong : ErrorKind::Rounding,
          static_cast<float>(std::min<double>(largest, FLT_MAX))};
}

const std::uint8_t* maskRow(const Image& mask, int y) {
  return mask.empty() ? nullptr : mask.row<std::uint8_t>(y);
}

}  // namespace

double errorsOfRow(const Comparison& comparison, int y, std::span<PixelError> errors) {
  const Layout& layout = comparison.output.layout();
  const std::uint8_t* unwritten = maskRow(comparison.unwritten, y);
  const std::uint8_t* undecided = maskRow(comparison.reference.undecided, y);
  double squares = 0;
  visitType(layout.type, [&]<typename Sample>(Sample) {
    const auto* output = comparison.output.row<Sample>(y);
    const auto* expected = comparison.reference.image.row<Sample>(y);
    if (unwritten == nullptr && std::memcmp(output, expected, layout.rowBytes()) == 0) {
      std::ranges::fill(errors, PixelError{});
      return;
    }
    for (int x = 0; x < layout.width; ++x, output += layout.channels, expected += layout.channels) {
      if (unwritten != nullptr && unwritten[x] != 0) {
        errors[x] = {ErrorKind::Unwritten};
        continue;
      }
      double pixelSquares = 0;
      errors[x] =
          errorOfPixel(output, expected, layout.channels, comparison.reference.tolerance, pixelSquares);
      if (undecided != nullptr && undecided[x] != 0 && errors[x].kind > ErrorKind::Rounding) {
        errors[x] = {ErrorKind::Rounding};
      } else {
        squares += pixelSquares;
      }
    }
  });
  return squares;
}

}  // namespace seamscope
