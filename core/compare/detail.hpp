#pragma once

#include "core/compare/pixel_error.hpp"

namespace seamscope {

/// Of that size, or the image's if that is smaller, and as nearly centred on the pixel as the image allows.
Region regionAround(Pixel centre, int width, int height, const Layout& image);

/// A copy of a region that lies within the comparison.
Comparison cropped(const Comparison& whole, const Region& region);

}  // namespace seamscope
