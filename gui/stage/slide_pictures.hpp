#pragma once

#include "gui/stage/canvas.hpp"
#include "gui/stage/offscreen_view.hpp"
#include "gui/stage/take.hpp"

namespace seamscope {

/// Where a slide has a picture, in the target's pixels.
struct PictureSpot {
  QRect box;
  /// The part of the image that is in it.
  QRectF seen;
};

/// The views of a job, or one view of each of a series, as large as `room` allows.
std::vector<PictureSpot> paintPictures(const Canvas& canvas, const QRectF& room, const Framing& framing,
                                       const Take& take, bool withLegends, OffscreenView& view);

}  // namespace seamscope
