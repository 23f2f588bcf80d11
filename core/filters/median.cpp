#include "core/filters/built_in.hpp"
#include "core/filters/plans.hpp"
#include "core/filters/references.hpp"

namespace seamscope {
namespace median {

Plan plain(const FilterCall& call, BlockSize block) {
  return plainWindow(instance("medianPlain", call.image.type()), call, block, {call.integer("radius")});
}

Plan tiled(const FilterCall& call, BlockSize block) {
  return tiledWindow(plain(call, block), block, call.integer("radius"));
}

Plan tuned(const FilterCall& call, BlockSize block) {
  const Layout& layout = call.image.layout();
  const int radius = call.integer("radius");
  if (radius > 1)
    return tunedWindow(instance("medianMerging", layout.type, std::to_string(radius)), call, block,
                       columnRule(layout, radius, 8));
  return tunedWindow(layoutInstance("medianTuned", call), call, block, stripRule(layout, 1));
}

/// For what OpenCV has no median of: 7×7 on more than 8 bits.
cv::Mat selectedMedians(const cv::Mat& band, int radius) {
  cv::Mat_<float> samples = band.reshape(1);
  cv::patchNaNs(samples = samples.clone());
  cv::Mat_<float> medians(samples.size(), 0.0F);
  const int reach = radius * band.channels();
  std::vector<float> window;
  for (int y = radius; y < samples.rows - radius; ++y) {
    for (int sample = reach; sample < samples.cols - reach; ++sample) {
      window.clear();
      for (int row = y - radius; row <= y + radius; ++row) {
        for (int tap = sample - reach; tap <= sample + reach; tap += band.channels())
          window.push_back(samples(row, tap));
      }
      const auto middle = window.begin() + std::ssize(window) / 2;
      std::ranges::nth_element(window, middle);
      medians(y, sample) = *middle;
    }
  }
  return cv::Mat(medians).reshape(band.channels());
}

Reference reference(const FilterCall& call, Progress& progress) {
  const int radius = call.integer("radius");
  return windowReference(call, progress, radius, {}, [radius](const cv::Mat& band) {
    if (radius > 2 && band.depth() != CV_8U) return selectedMedians(band, radius);
    cv::Mat medians;
    cv::medianBlur(band, medians, 2 * radius + 1);
    return medians;
  });
}

}  // namespace median

Filter medianFilter() {
  using namespace median;
  return {.name = "median",
          .summary = "The middle value of a square.",
          .parameters = {radiusParameter(1, 3), borderParameter()},
          .variants = windowVariants(plain, tiled, tuned,
                                     "Sorting networks, whose sorted rows serve several pixels."),
          .reference = reference};
}

}  // namespace seamscope
