#include <fmt/core.h>

#include "core/diagnosis/detectors.hpp"
#include "core/support/text.hpp"

namespace seamscope {

std::optional<Finding> detectUnwritten(const Evidence& evidence) {
  const PixelSet& pixels = evidence.difference.unwritten;
  // After a failed launch they are its consequence, not a second cause.
  if (pixels.count == 0 || evidence.launchFailure) return std::nullopt;
  if (pixels.count == evidence.comparison.output.layout().pixels()) {
    return Finding{"unwritten", true, "Nothing wrote any pixel of the output in full.",
                   "Check that the kernel is launched, and that it is given this buffer."};
  }
  return Finding{
      "unwritten", true,
      fmt::format("Nothing wrote {}, within columns {}–{} and rows {}–{}.", counted(pixels.count, "pixel"),
                  pixels.left, pixels.right, pixels.top, pixels.bottom),
      "Round the grid up, (width + block.x - 1) / block.x, and let every thread inside the image "
      "store its pixel."};
}

}  // namespace seamscope
