#pragma once

#include "core/diagnosis/diagnosis.hpp"

namespace seamscope {

/// For an output of which only the top left `written` pixels were: the arithmetic of the grid that does that.
/// Nothing when no block gives that size.
std::optional<std::string> shortGridOf(const Layout& image, const Region& written,
                                       std::optional<BlockSize> block);

/// The same for a 1D launch that wrote the first so many pixels.
std::optional<std::string> shortFlatGridOf(const Layout& image, std::int64_t written,
                                           std::optional<BlockSize> block);

}  // namespace seamscope
