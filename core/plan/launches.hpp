#pragma once

#include <string_view>

#include "core/plan/device.hpp"
#include "core/plan/plan.hpp"

namespace seamscope {

/// From this many pixels on, each further run on the emulator is a wait that a user notices.
inline constexpr std::uint64_t largeImagePixels = 1 << 22;

/// The index of the block or thread with that number. x counts fastest.
inline Extent indexIn(const Extent& extent, std::uint64_t number) {
  return {number % extent.x, number / extent.x % extent.y, number / extent.x / extent.y};
}

/// Far past any device's limit, so that the launch can say how many threads were asked for.
inline constexpr int longestBlockSide = 1000000;

/// The name of a kernel template's instance: "sobelPlain<u8>".
std::string instance(std::string_view kernel, PixelType type);

/// As its source names it.
inline std::string kernelNameOf(const Launch& launch) {
  return launch.kernel.substr(launch.kernel.starts_with("::") ? 2 : 0);
}

/// A launch with one thread for each pixel, and the grid rounded up.
Launch overPixels(std::string kernel, const Layout& layout, BlockSize block, std::vector<Argument> arguments);

/// The shared memory for one channel of a block's pixels and `halo` more on every side.
std::size_t tileBytes(BlockSize block, int halo, PixelType type);

/// "(3, 4)", or "(3, 4, 1)".
std::string coordinatesOf(const Extent& index);

/// "16×16", or "16×16×3".
std::string describe(const Extent& extent);

Extent extentOf(BlockSize block);

/// "16x16" or "8x8x4", as it is typed.
std::string blockText(BlockSize block);

/// "16×16", as it is shown.
std::string blockName(BlockSize block);

/// For a launch that may hang: ten seconds, and on the emulator as much for each megapixel.
double defaultTimeoutSeconds(const Layout& image, bool emulated);

/// Holds every launch against the device's limits and its kernel's. Throws LaunchError, with the numbers.
void validate(const Plan& plan, const Device& device);

/// The part of that which needs to know no more of a kernel than its shared memory.
void requireWithinLimits(const Launch& launch, const LaunchLimits& limits, const KernelInfo& kernel = {});

}  // namespace seamscope
