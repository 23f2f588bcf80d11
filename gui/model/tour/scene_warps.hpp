#pragma once

#include "gui/model/tour/scene_result.hpp"

namespace seamscope {

/// More could not be seen side by side.
inline constexpr std::size_t mostWarpsInScene = 6;

/// Gives each job, whose outcome has its memory cost, its warp on one and the same line: the one that wastes
/// most in any of them, among `lines` if those have an access. Throws an Error where nothing was counted.
void chooseWarps(std::vector<JobResult>& jobs, const std::set<int>& lines);

/// Makes it a scene of two warps: those of the sweep's block sizes with the fewest and the most sectors.
/// Throws an Error while none has been counted.
void contrastWarps(TourScene& scene, Sweep sweep);

}  // namespace seamscope
