#pragma once

#include "core/filters/filter.hpp"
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

}  // namespace seamscope
