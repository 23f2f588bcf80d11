#pragma once

#include <array>

#include "core/compare/pixel_error.hpp"

namespace seamscope {

using Rgb = std::array<std::uint8_t, 3>;

/// The colours outside the ramp. None of them is near it, or near another.
inline constexpr Rgb matchColour{7, 8, 14};
inline constexpr Rgb ignoredColour{66, 66, 70};
inline constexpr Rgb roundingColour{34, 58, 88};
inline constexpr Rgb nonFiniteColour{92, 255, 92};
inline constexpr Rgb unwrittenColour{0, 208, 255};

/// The ramp for wrong pixels, as a 256×1 RGB image: Inferno less its dark end, so that the smallest
/// defect already stands out.
const Image& heatRamp();

/// For signed errors, as a 512×1 RGB image: from the largest below the reference, in blue, to the largest
/// above.
const Image& signedRamp();

/// Automatic gain: the ramp runs from the tolerance to the largest error, along a square root so that one
/// outlier does not flatten the rest.
struct HeatScale {
  double tolerance = 0;
  double largest = 0;

  /// From 0 to 1.
  double positionOf(double error) const;
  double errorAt(double position) const;
};

Rgb heatColour(PixelError error, const HeatScale& scale);

/// An RGB u8 picture of the comparison. Each of its pixels is the worst of `shrink` × `shrink`.
Image drawHeatmap(const Comparison& comparison, double largestError, int shrink = 1);

}  // namespace seamscope
