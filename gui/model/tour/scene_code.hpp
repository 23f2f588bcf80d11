#pragma once

#include "gui/model/tour/scene_result.hpp"

namespace seamscope {

/// So many rows of code can be read from the back of a room, under the pictures. A remark takes a row too.
inline constexpr int mostCodeRows = 8;

int rowsOf(const Excerpt& excerpt);

/// Fills in the result's code, listing and line. The code is the lines that the scene names; or else those of
/// the finding; or else what the fix changes; or else the event's line, or how the kernel concerned begins.
/// Throws an Error if the scene names a file or lines that are not there.
void addCode(const TourScene& scene, SceneResult& result);

}  // namespace seamscope
