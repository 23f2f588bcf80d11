#include <fmt/core.h>

#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/frame.hpp"
#include "core/diagnosis/patterns/stripes.hpp"

namespace seamscope::patterns {

std::optional<Finding> detectPartialBlocks(const Scene& scene) {
  // Where accesses were traced, the trace has the last word on what was read.
  if (scene.evidence.trace || scene.evidence.difference.nonFinite.count > 0) return std::nullopt;
  const std::optional<Frame> frame = findFrame(scene);
  if (!frame || frame->depths[Frame::Left] + frame->depths[Frame::Top] > 0) return std::nullopt;
  const int right = frame->depths[Frame::Right];
  const int bottom = frame->depths[Frame::Bottom];
  // A border rule reaches as deep on both sides, and no further than a filter's radius.
  const int deeperThanBorder = right > 0 && bottom > 0 && right != bottom ? 4 : 9;
  for (const BlockSize block : likelyBlocks(scene.evidence)) {
    const int columns = scene.width % block.width;
    const int rows = scene.height % block.height;
    const bool reachesBlockEdge =
        (right == columns && right >= deeperThanBorder) || (bottom == rows && bottom >= deeperThanBorder);
    if (right > columns || bottom > rows || !reachesBlockEdge) continue;
    Finding finding{
        "uninitialized-read", false,
        fmt::format(
            "Only {} are wrong: the {}×{} blocks that reach past the image. Their threads outside it seem to "
            "return before they load their part of the tile, which the others then read.",
            frame->place(), block.width, block.height),
        "Let every thread help to load the tile, and test x < width && y < height only before the store."};
    finding.outlines = Frame{{0, 0, columns, rows}}.strips(scene.width, scene.height);
    return finding;
  }
  return std::nullopt;
}

}  // namespace seamscope::patterns
