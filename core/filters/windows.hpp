#pragma once

#include "core/filters/patches.hpp"

// What the filters with a square window and a choice of border share.
namespace seamscope {

inline constexpr int largestRadius = 15;

Parameter borderParameter();
Parameter radiusParameter(int initial, int highest = largestRadius);

/// One launch of kernel(input, output, border, extras...), with a thread for each pixel.
Plan plainWindow(std::string kernel, const FilterCall& call, BlockSize block,
                 std::vector<Argument> extras = {});

/// The same, with the plain kernel's tiled twin and a tile of `planes` channels. A tile that does not fit in
/// shared memory leaves the plan as it is.
Plan tiledWindow(Plan plain, BlockSize block, int radius, int planes = 1);

/// One launch of kernel(input, output, the patch, border, extras...).
Plan tunedWindow(std::string kernel, const FilterCall& call, BlockSize block, const PatchRule& rule,
                 std::vector<Argument> extras = {});

/// Stands for the weights among a launch's extras, until withWeights() gives the plan their buffer.
Argument weightsArgument();
Plan withWeights(Plan plan, const std::vector<float>& weights);

using Planner = decltype(Variant::plan);

/// The three correct variants. `source` is for a filter that shares its kernels' file.
std::vector<Variant> windowVariants(Planner plain, Planner tiled, Planner tuned, std::string howTuned,
                                    const std::string& source = "");

}  // namespace seamscope
