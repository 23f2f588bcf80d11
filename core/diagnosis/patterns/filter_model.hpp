#pragma once

#include <functional>

#include "core/diagnosis/patterns/scene.hpp"

namespace seamscope::patterns {

/// The filter that made the reference from the input, as far as the two pictures give it away.
struct FilterModel {
  int radius = 0;
  /// By how much more than the tolerance it may miss.
  double slack = 0;
  /// From a window of one channel, row by row.
  std::function<double(std::span<const double>)> ofWindow;
  /// Those of a linear filter; else empty.
  std::vector<double> weights;

  /// `unknown` if any tap is.
  double apply(const std::function<double(int dx, int dy)>& tap) const;
};

/// Tries linear filters, gradient magnitudes, and the median, least and greatest of a window, on the
/// interior. Nothing when none reproduces the reference, or the evidence has no input of its size and
/// channels.
std::optional<FilterModel> learnFilter(const Scene& scene, int largestRadius);

}  // namespace seamscope::patterns
