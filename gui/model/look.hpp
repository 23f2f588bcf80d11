#pragma once

#include "gui/model/picture_set.hpp"

namespace seamscope {

/// The ways of looking at an outcome. None of them changes the job or its verdict.
struct Look {
  DifferenceStyle difference;
  /// Each stop doubles the brightness.
  double exposure = 0;
  /// The values shown as black and white in the result, the reference, and an input in the same units. If
  /// unset, the reference's own range is used.
  std::optional<DisplayRange> range;
  bool grid = false;
  bool gridInGallery = true;
  bool alpha = false;
  /// Mean errors along the heatmap's edges.
  bool margins = false;

  /// What the result's view shows left and right of the wipe. A flip exchanges them.
  std::pair<View, View> pair{View::Result, View::Reference};
  bool wipe = false;
  /// Where the wipe is, as a share of the view's width.
  double wipeAt = 0.5;
  bool flipped = false;

  bool profileAlongColumn = false;
  /// Whether the heatmap of a correct result shows its rounding.
  bool rounding = false;

  /// Goes back to every channel, with the usual exposure and range.
  static void resetValues(Look& look) {
    look.difference = {};
    look.exposure = 0;
    look.range.reset();
  }

  /// The pair in the order in which it is shown, which a flip reverses.
  std::pair<View, View> sides() const { return flipped ? std::pair{pair.second, pair.first} : pair; }
  /// The view's picture, with exposure and range applied.
  Picture pictureOf(const PictureSet& pictures, View view) const;
  Shading shadingFor(const Layout& layout) const {
    return {grid, alpha, difference.forImage(layout).channel, rounding};
  }

  bool operator==(const Look&) const = default;
};

inline constexpr double mostStops = 12;

inline constexpr std::array<std::pair<View, View>, 3> allPairs{
    {{View::Result, View::Reference}, {View::Result, View::Input}, {View::Reference, View::Input}}};

}  // namespace seamscope
