#include "core/compare/heatmap.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/opencv.hpp"
#include "core/support/parallel.hpp"

namespace seamscope {

const Image& heatRamp() {
  static const Image ramp = [] {
    constexpr int darkestShade = 92;
    cv::Mat shades(1, 256, CV_8U);
    for (int step = 0; step < 256; ++step) {
      shades.at<uchar>(step) = static_cast<uchar>(darkestShade + step * (255 - darkestShade) / 255);
    }
    cv::Mat colours;
    cv::applyColorMap(shades, colours, cv::COLORMAP_INFERNO);
    cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);
    return fromMat(colours);
  }();
  return ramp;
}

double HeatScale::positionOf(double error) const {
  if (largest <= tolerance) return 1;
  return std::sqrt(std::clamp((error - tolerance) / (largest - tolerance), 0.0, 1.0));
}

double HeatScale::errorAt(double position) const {
  return tolerance + position * position * (largest - tolerance);
}

Rgb heatColour(PixelError error, const HeatScale& scale) {
  switch (error.kind) {
    case ErrorKind::None:
      return matchColour;
    case ErrorKind::Rounding:
      return roundingColour;
    case ErrorKind::NonFinite:
      return nonFiniteColour;
    case ErrorKind::Unwritten:
      return unwrittenColour;
    case ErrorKind::Wrong:
      break;
  }
  return heatRamp().row<Rgb>(0)[std::lround(255 * scale.positionOf(error.size))];
}

Image drawHeatmap(const Comparison& comparison, double largestError) {
  const HeatScale scale{comparison.reference.tolerance, largestError};
  Image picture({comparison.output.width(), comparison.output.height(), 3, PixelType::U8});
  heatRamp();  // made here, since making it inside a parallel band could re-enter that band's thread
  parallelRows(picture.width(), picture.height(), [&](int top, int bottom) {
    std::vector<PixelError> errors(picture.width());
    for (int y = top; y < bottom; ++y) {
      errorsOfRow(comparison, y, errors);
      std::ranges::transform(errors, picture.row<Rgb>(y), [&](PixelError e) { return heatColour(e, scale); });
    }
  });
  return picture;
}

}  // namespace seamscope
