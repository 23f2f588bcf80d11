#pragma once

#include "core/array/opencv.hpp"
#include "core/filters/filter.hpp"
#include "core/filters/patches.hpp"
#include "core/plan/launches.hpp"

// The shapes of plan that filters share.
namespace seamscope {

/// Where startPlan() puts the two buffers.
inline constexpr BufferId inputBuffer{0};
inline constexpr BufferId outputBuffer{1};

/// The input, and a poisoned output that is the result. No launch yet.
Plan startPlan(const FilterCall& call, PixelType outputType);

/// One launch of `kernel`<input type>(input, output, extras...).
Plan onePass(std::string_view kernel, const FilterCall& call, BlockSize block, PixelType outputType,
             const std::vector<Argument>& extras = {});

/// The same plan, its last launch given shared memory for a tile of the input's type.
Plan withTile(Plan plan, BlockSize block, int halo);

/// Adds a launch that copies the input into the float buffer `target`, divided by `divisor`.
void addFloatCopy(Plan& plan, BlockSize block, BufferId target, float divisor = 1);

inline Variant plainVariant(decltype(Variant::plan) plan, std::vector<std::string> intermediates = {}) {
  return {"plain", "One thread a pixel, reading its neighbours from global memory.",
          plan,    "",
          {},      std::move(intermediates)};
}

inline Variant tiledVariant(decltype(Variant::plan) plan, std::vector<std::string> intermediates = {}) {
  return {"tiled", "Each block stages its pixels and a halo in shared memory.",
          plan,    "",
          {},      std::move(intermediates)};
}

inline Variant tunedVariant(decltype(Variant::plan) plan, std::string how,
                            std::vector<std::string> intermediates = {}) {
  return {"tuned", std::move(how), plan, "", {}, std::move(intermediates)};
}

inline constexpr const char* stripSummary =
    "A thread takes 16 bytes of a row, and rolls the rows through registers.";

// What the filters with a square window and a choice of border share.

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
/// A vector of floats, or of words that the kernel unpacks.
Plan withWeights(Plan plan, cv::InputArray weights);

using Planner = decltype(Variant::plan);

/// The three correct variants. `source` is for a filter that shares its kernels' file.
std::vector<Variant> windowVariants(Planner plain, Planner tiled, Planner tuned, std::string howTuned,
                                    const std::string& source = "");

}  // namespace seamscope
