#pragma once

#include "core/job/job.hpp"

// The parts of a job as users type them. Each parser throws an Error that shows the right form.
namespace seamscope {

/// Far past any device's limit, so that the launch can say how many threads were asked for.
inline constexpr int longestBlockSide = 1000000;

/// "16x16"; also with X or ×, and "256" for 256×1.
BlockSize parseBlock(std::string_view text);
/// "16x16".
std::string blockText(BlockSize block);

/// Gives "auto", "emulator" or "cuda:N".
std::string parseDevice(std::string_view text);

/// u8, u16, i32 or f32.
PixelType parsePixelType(std::string_view text);

double parseTolerance(std::string_view text);
std::uint64_t parseSeed(std::string_view text);

/// "NAME=VALUE" settings, checked against the filter's parameters. The last of a name wins.
Parameters parseSettings(std::string_view filter, const std::vector<std::string>& settings);

}  // namespace seamscope
