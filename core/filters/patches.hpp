#pragma once

#include <functional>

#include "core/filters/filter.hpp"

// The launches of tuned kernels. A block works on a patch, whose shape follows the block's until it no longer
// fits in shared memory. gpu/kernels/shared_tile.cuh has the other half.
namespace seamscope {

struct Patch {
  int samples = 0;
  int rows = 0;
};

/// What a skeleton asks of its patches.
struct PatchRule {
  /// For each of the block's threads.
  Patch share;
  /// A patch is a multiple of this, and of whole pixels.
  Patch unit;
  int reach = 0;
  /// How many planes of the shared tile's shape the kernel needs.
  int planes = 1;
  /// Optional. The bytes that it needs after those, for a patch and the bytes of a tile's row.
  std::function<std::size_t(Patch, std::size_t)> scratch;
  /// The patch shrinks until its shared memory is at most this for each of 256 or more threads.
  std::size_t bytesPerThread = 1 << 16;
};

/// For walkStrips().
PatchRule stripRule(const Layout& layout, int radius);
/// The same for the Sobel and Prewitt filters.
PatchRule edgeRule(const Layout& layout);
/// For a thread that works down a column, of samples or pixels. A block has `rows` for each row of threads.
PatchRule columnRule(const Layout& layout, int radius, int rows = 4);
/// For foldSeparably().
PatchRule separableRule(const Layout& layout, int radius);
/// For foldTransposing().
PatchRule transposingRule(const Layout& layout, int radius);
/// For blurBytes() and convolveBytes(), with as many bands as they fill.
PatchRule bandedRule(const Layout& layout, int radius, int bands = 2);
/// Tensor cores take bytes, from whole warps.
bool suitsTensorCores(const Layout& layout, BlockSize block);
/// For Passes.
PatchRule steppingRule(const Layout& layout, int reach);

/// kernel(from, to, the patch's samples and rows, extras...).
Launch overPatches(std::string kernel, const Layout& layout, BlockSize block, const PatchRule& rule,
                   BufferId from, BufferId to, const std::vector<Argument>& extras = {});

/// Of such a launch.
Patch patchOf(const Launch& launch);

/// One such launch, from the input to an output of its type.
Plan patchPass(std::string kernel, const FilterCall& call, BlockSize block, const PatchRule& rule,
               const std::vector<Argument>& extras = {});

/// The pixels that a block of a tuned variant computes. Unset for other variants, where a thread is a pixel.
std::optional<BlockSize> patchPixels(const Variant& variant, const Plan& plan);

/// "medianMerging<u8, 2>".
std::string instance(std::string_view kernel, PixelType type, std::string_view more);

/// "boxTuned<u8, 3, 2>": the kernel for the call's type and channels, with `more` after them.
std::string layoutInstance(std::string_view kernel, const FilterCall& call, std::string_view more = "");

}  // namespace seamscope
