#include "gui/inspect/look.hpp"

#include <cmath>

namespace seamscope {

Picture Look::pictureOf(const Frame& frame, View view) const {
  Picture picture = frame[view];
  if (view == View::Changes) return picture;
  if (range && (view == View::Result || view == View::Reference)) picture.range = *range;

  // Exposure turns about 0 where the range holds it, so that a signed image stays grey there.
  auto& [low, high] = picture.range;
  if (high <= low || exposure == 0) return picture;
  const double anchor = std::clamp(0.0, low, high);
  const double gain = std::exp2(exposure);
  low = anchor + (low - anchor) / gain;
  high = anchor + (high - anchor) / gain;
  return picture;
}

}  // namespace seamscope
