#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <span>

#include "core/diagnosis/diagnosis.hpp"

// Filters that run on the CPU with a fault put in, to see what the pictures alone give away.
namespace seamscope::test {

struct Stencil {
  std::string name;
  int radius = 0;
  /// From a window of one channel, row by row, and the type's full scale. Not yet rounded or clamped.
  std::function<double(std::span<const double>, double)> apply;
};

/// "box", "gauss", "sobel", "sharpen", "median", "dilate" or "curve". Some have a fixed radius.
Stencil stencilNamed(const std::string& name, int radius = 1);

/// "noise", "scene", "clouds", "shapes", "zones", and with a period of their own "checker", "bricks" and
/// "jpeg".
Image pictureNamed(const std::string& name, const Layout& layout, std::uint64_t seed = 1);

/// The value that the thread at (x, y) gets for its tap at (u, v).
using Tap = std::function<double(int x, int y, int u, int v, int channel)>;

struct Trial {
  Image input;
  Stencil stencil;
  BlockSize block;
  cv::RNG random;

  int width() const { return input.width(); }
  int height() const { return input.height(); }
  int channels() const { return input.channels(); }
  double fullScale() const;
  /// The input, clamped at its edges.
  double at(int x, int y, int channel) const;
  /// By its index in memory; 0 outside.
  double sample(std::int64_t index) const;

  /// As doubles. A NaN stands for a sample that is never written.
  cv::Mat filtered(const Tap& tap) const;
  cv::Mat filtered() const;
  /// Rounded and clamped to the input's type, with 0 for what was not written.
  Image stored(const cv::Mat& values) const;

  /// As `check` has it, or else as `compare` does. `again` is optional.
  Evidence evidenceOf(const cv::Mat& values, bool foreign, const cv::Mat& again = {}) const;

  template <typename Value>
  Value oneOf(std::initializer_list<Value> values) {
    return values.begin()[random.uniform(0, static_cast<int>(values.size()))];
  }
};

Trial trialOf(const std::string& picture, const Layout& layout, const std::string& stencil,
              BlockSize block = {});

/// The first finding's cause, or else the verdict.
std::string causeOf(const Evidence& evidence);

}  // namespace seamscope::test
