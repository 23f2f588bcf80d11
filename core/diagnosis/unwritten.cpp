#include <fmt/core.h>

#include "core/diagnosis/detectors.hpp"
#include "core/image/opencv.hpp"
#include "core/support/text.hpp"

namespace seamscope {

namespace {

/// Strips along the right and bottom edge are named as such, since the rectangle around both is the image.
std::string placeOf(const PixelSet& pixels, const Image& mask) {
  const cv::Mat marks = asMat(mask);
  int width = mask.width();
  int height = mask.height();
  while (width > 0 && cv::countNonZero(marks.col(width - 1)) == mask.height()) --width;
  while (height > 0 && cv::countNonZero(marks.row(height - 1)) == mask.width()) --height;
  if (width < mask.width() && height < mask.height() && pixels.right + 1 == mask.width() &&
      pixels.bottom + 1 == mask.height() &&
      pixels.count == mask.layout().pixels() - static_cast<std::size_t>(width) * height) {
    return fmt::format("the last {} and the last {}", counted(mask.width() - width, "column"),
                       counted(mask.height() - height, "row"));
  }
  return fmt::format("within columns {}–{} and rows {}–{}", pixels.left, pixels.right, pixels.top,
                     pixels.bottom);
}

}  // namespace

std::optional<Finding> detectUnwritten(const Evidence& evidence) {
  const PixelSet& pixels = evidence.difference.unwritten;
  // After a failed launch they are its consequence, not a second cause.
  if (pixels.count == 0 || evidence.launchFailure) return std::nullopt;
  if (pixels.count == evidence.comparison.output.layout().pixels()) {
    return Finding{"unwritten", true, "Nothing wrote any pixel of the output in full.",
                   "Check that the kernel is launched, and that it is given this buffer."};
  }
  return Finding{"unwritten", true,
                 fmt::format("Nothing wrote {}, {}.", counted(pixels.count, "pixel"),
                             placeOf(pixels, evidence.comparison.unwritten)),
                 "Round the grid up, (width + block.x - 1) / block.x, and let every thread inside the image "
                 "store its pixel."};
}

}  // namespace seamscope
