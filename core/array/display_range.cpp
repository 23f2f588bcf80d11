#include "core/array/display_range.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>

#include "core/support/parallel.hpp"

namespace seamscope {
namespace {

/// Finite colour samples of pixels spread evenly over the image.
std::vector<double> spreadSamples(const Image& image) {
  constexpr std::size_t wantedPixels = 1 << 15;
  const std::size_t pixels = image.layout().pixels();
  std::size_t step = std::max<std::size_t>(1, pixels / wantedPixels);
  // A step that shares a factor with the width would visit only some of the columns.
  while (std::gcd(step, image.width()) != 1) ++step;

  std::vector<double> samples;
  for (std::size_t pixel = 0; pixel < pixels; pixel += step) {
    const auto x = static_cast<int>(pixel % image.width());
    const auto y = static_cast<int>(pixel / image.width());
    for (int channel = 0; channel < std::min(image.channels(), 3); ++channel) {
      if (const double value = image.at(x, y, channel); std::isfinite(value)) samples.push_back(value);
    }
  }
  return samples;
}

double quantile(std::vector<double>& samples, double share) {
  const auto place = samples.begin() + std::lround(share * static_cast<double>(samples.size() - 1));
  std::nth_element(samples.begin(), place, samples.end());
  return *place;
}

}  // namespace

DisplayRange displayRange(const Image& image) {
  constexpr double outliers = 0.002;
  constexpr double dimmestOrdinaryPicture = 32;
  std::vector<double> samples = spreadSamples(image);
  DisplayRange range{0, 0};
  if (!samples.empty()) range = {quantile(samples, outliers), quantile(samples, 1 - outliers)};
  if (range.low == range.high) {  // flat, or sparse: the outliers are the picture
    const Extremes extremes = finiteExtremes(image);
    range = {extremes.lowest, extremes.highest};
  }
  if (image.type() == PixelType::U8 && range.high >= dimmestOrdinaryPicture) return {0, 255};
  if (range.low < range.high) return range;
  return range.low == 0 ? DisplayRange{0, 1}
                        : DisplayRange{std::min(range.low, 0.0), std::max(range.low, 0.0)};
}

Image asDisplayed(const Image& image, const DisplayRange& range) {
  Image shown({image.width(), image.height(), 3});
  for (int y = 0; y < shown.height(); ++y) {
    for (int sample = 0; sample < 3 * shown.width(); ++sample) {
      const double shade =
          (image.at(sample / 3, y, sample % 3 % image.channels()) - range.low) / (range.high - range.low);
      shown.row<std::uint8_t>(y)[sample] = static_cast<std::uint8_t>(255 * std::fmin(std::fmax(shade, 0), 1));
    }
  }
  return shown;
}

Extremes finiteExtremes(const Image& image) {
  return visitType(image.type(), [&]<typename Sample>(Sample) {
    Sample lowest = std::numeric_limits<Sample>::max();
    Sample highest = std::numeric_limits<Sample>::lowest();
    std::mutex mutex;
    constexpr std::int64_t samplesInTask = 1 << 18;
    parallelFor(static_cast<std::int64_t>(image.layout().samples()), samplesInTask,
                [&](std::int64_t first, std::int64_t end) {
                  Sample low = std::numeric_limits<Sample>::max();
                  Sample high = std::numeric_limits<Sample>::lowest();
                  for (const Sample sample : std::span(image.row<Sample>(0) + first, end - first)) {
                    if (!std::isfinite(sample)) continue;
                    low = std::min(low, sample);
                    high = std::max(high, sample);
                  }
                  const std::scoped_lock lock(mutex);
                  lowest = std::min(lowest, low);
                  highest = std::max(highest, high);
                });
    return lowest > highest ? Extremes{}
                            : Extremes{static_cast<double>(lowest), static_cast<double>(highest)};
  });
}

double fullScale(const Image& image) {
  if (image.type() == PixelType::U8) return 255;
  if (image.type() == PixelType::U16) return 65535;
  const double largest = finiteExtremes(image).magnitude();
  return largest > 0 ? largest : 1;
}

}  // namespace seamscope
