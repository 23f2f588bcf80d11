#pragma once

#include <gmock/gmock.h>

#include "core/report/text_report.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {

using Options = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

/// Checks source text as `seamscope check --kernel` would.
class OwnKernels : public OnEachDevice {
 protected:
  /// From the command line, on `image`.
  Job jobFor(Options options) const;
  /// In the source, PIXEL stands for a thread's x and y, and a guard. It adds no line.
  Outcome run(const std::string& source, Options options = {});
  /// The message of the Error that it must throw.
  std::string refusal(const std::string& source, Options options = {});
  /// Options that hold a kernel against this picture.
  Options against(const Image& reference, Options more = {}) const;

  bool emulated() const { return GetParam() == "emulator"; }

  TemporaryFolder folder;
  /// No side is a multiple of a usual block's.
  Image image = noise({75, 53});
};

std::string withPixelMacro(std::string source);

/// Each sample by `valueAt(x, y, channel)`.
Image pictureOf(Layout layout, const std::function<double(int, int, int)>& valueAt);
/// 255 minus each sample.
Image inverted(const Image& image);
/// The 3×3 mean of each channel, rounded down. Outside the image lies its edge, or else zero.
Image boxBlurred(const Image& image, bool zeroOutside = false);

std::string firstCause(const Outcome& outcome);

MATCHER(IsExact, "equals its reference") {
  *result_listener << textReport(arg);
  return arg.diagnosis.verdict == Verdict::Match;
}

MATCHER(IsNoDefect, "is within rounding of its reference") {
  *result_listener << textReport(arg);
  return !arg.isDefect();
}

MATCHER_P(Reports, part, "") {
  *result_listener << textReport(arg);
  return textReport(arg).find(part) != std::string::npos;
}

inline constexpr const char* invertKernel = R"(
__global__ void invert(const unsigned char* src, unsigned char* dst, int width, int height) {
  PIXEL
  dst[y * width + x] = 255 - src[y * width + x];
})";

}  // namespace seamscope::test

namespace seamscope {

/// Matchers print the report; its bytes would only hide it.
inline void PrintTo(const Outcome& /*outcome*/, std::ostream* stream) {
  *stream << "an outcome";
}

}  // namespace seamscope
