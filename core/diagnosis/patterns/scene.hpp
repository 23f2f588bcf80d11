#pragma once

#include <opencv2/core.hpp>

#include "core/diagnosis/diagnosis.hpp"
#include "core/diagnosis/patterns/samples.hpp"

namespace seamscope::patterns {

/// A comparison, made ready for questions about its errors. Hypotheses are tried on random pixels, so that
/// their cost does not grow with the image.
struct Scene {
  /// Differences of kind `least` and worse are its errors. The arguments must outlive it.
  Scene(const Evidence& source, const Comparison& comparison, ErrorKind least = ErrorKind::Wrong);
  explicit Scene(const Evidence& source) : Scene(source, source.comparison) {}

  /// Not judged, unwritten or undecided: the pixel says nothing either way.
  static constexpr float silent = -1;

  float weightAt(Pixel pixel) const { return weights.at<float>(pixel.y, pixel.x); }
  bool isWrong(Pixel pixel) const { return weightAt(pixel) > 0; }
  bool isInteger() const { return !isFloat(output.layout().type); }
  /// The wrong probes, then the right ones.
  std::vector<Pixel> probes() const;
  /// The probe with the largest error. There must be one.
  Pixel worst() const;

  const Evidence& evidence;
  Samples output;
  Samples reference;
  int width;
  int height;
  int channels;
  double tolerance;
  Region judged;
  /// For each pixel `silent`, 0 where it is right, or the root of its error, so that no outlier rules a sum.
  cv::Mat weights;
  std::uint64_t wrongCount = 0;
  std::uint64_t rightCount = 0;
  /// Evenly drawn probes, in random order; all of them where there are few.
  std::vector<Pixel> wrong;
  std::vector<Pixel> right;
};

/// `part / whole`, or 0 of nothing.
template <typename Part, typename Whole>
double shareOf(Part part, Whole whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

/// The share of `items` that pass `test`.
template <typename Items, typename Test>
double shareThat(const Items& items, const Test& test) {
  return shareOf(std::ranges::count_if(items, test), items.size());
}

}  // namespace seamscope::patterns
