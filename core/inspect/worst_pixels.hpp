#pragma once

#include "core/compare/pixel_error.hpp"

namespace seamscope {

/// The pixels that differ are ranked by kind, then by size, then in reading order. This gives the one that
/// follows `from`, or the worst when `from` is unset or does not differ; nothing after the last.
std::optional<Pixel> nextWorstPixel(const Comparison& comparison, std::optional<Pixel> from, int channel);

/// The one before `from` in the same ranking.
std::optional<Pixel> previousWorstPixel(const Comparison& comparison, Pixel from, int channel);

}  // namespace seamscope
