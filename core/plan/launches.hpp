#pragma once

#include <string_view>

#include "core/plan/plan.hpp"

namespace seamscope {

/// The name of a kernel template's instance: "sobelPlain<u8>".
std::string instance(std::string_view kernel, PixelType type);

/// A launch with one thread for each pixel, and the grid rounded up.
Launch overPixels(std::string kernel, const Layout& layout, BlockSize block, std::vector<Argument> arguments);

/// The shared memory for one channel of a block's pixels and `halo` more on every side.
std::size_t tileBytes(BlockSize block, int halo, PixelType type);

}  // namespace seamscope
