#pragma once

#include "core/compare/pixel_error.hpp"
#include "core/plan/plan.hpp"

namespace seamscope {

/// For an output whose buffer nobody poisoned: the mask of what looks unwritten, since it holds zeros that
/// the reference does not. That is strips along the edges, the last pixels in reading order, or a whole
/// channel. Empty when there is none. Where both are zero a strip's edge is in doubt, and `block` settles it.
Image zeroFilledPart(const Comparison& comparison, std::optional<BlockSize> block);

}  // namespace seamscope
