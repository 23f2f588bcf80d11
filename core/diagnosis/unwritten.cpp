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

/// The depth of the frame along the image's edge that holds all the marks, if that is shallow; else 0.
int frameOf(const PixelSet& pixels, const Image& mask) {
  constexpr int deepestFrame = 32;
  if (pixels.left > 0 || pixels.top > 0 || pixels.right + 1 < mask.width() ||
      pixels.bottom + 1 < mask.height())
    return 0;
  for (int depth = 1; depth <= deepestFrame && 2 * depth < std::min(mask.width(), mask.height()); ++depth) {
    const std::size_t inner =
        static_cast<std::size_t>(mask.width() - 2 * depth) * (mask.height() - 2 * depth);
    if (pixels.count != mask.layout().pixels() - inner) continue;
    return cv::countNonZero(
               asMat(mask)(cv::Rect(depth, depth, mask.width() - 2 * depth, mask.height() - 2 * depth))) == 0
               ? depth
               : 0;
  }
  return 0;
}

}  // namespace

std::optional<Finding> detectUnwritten(const Evidence& evidence) {
  const PixelSet& pixels = evidence.difference.unwritten;
  // After a failed launch they are its consequence, not a second cause.
  if (pixels.count == 0 || evidence.launchFailure) return std::nullopt;
  if (pixels.count == evidence.comparison.output.layout().pixels()) {
    return Finding{"unwritten", !evidence.foreign, "Nothing wrote any pixel of the output in full.",
                   "Check that the kernel is launched, and that it is given this buffer."};
  }
  if (const int depth = frameOf(pixels, evidence.comparison.unwritten); depth > 0) {
    return Finding{"unwritten", !evidence.foreign,
                   fmt::format("Nothing wrote {}, a frame {} deep.", counted(pixels.count, "pixel"), depth),
                   fmt::format("Write the border too, or clear the output first. If it is skipped on "
                               "purpose, use --ignore-border {}.",
                               depth)};
  }
  return Finding{"unwritten", !evidence.foreign,
                 fmt::format("Nothing wrote {}, {}.", counted(pixels.count, "pixel"),
                             placeOf(pixels, evidence.comparison.unwritten)),
                 "Round the grid up, (width + block.x - 1) / block.x, and let every thread inside the image "
                 "store its pixel."};
}

}  // namespace seamscope
