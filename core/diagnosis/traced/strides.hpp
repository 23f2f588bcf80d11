#pragma once

#include "core/diagnosis/evidence.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {

/// What a kernel has taken for the length of a buffer's rows.
enum class StrideMistake { Width, BytesAsElements, ElementsAsBytes, OtherPitch, Height, OtherChannels };

/// Nothing where the walk is right, or does no harm.
std::optional<StrideMistake> mistakeIn(const Walk& walk, const Evidence& evidence);

}  // namespace seamscope
