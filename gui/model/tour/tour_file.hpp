#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "gui/model/tour/tour.hpp"

namespace seamscope {

// Tours as TOML.

/// Paths in the text are relative to `path`. Throws an Error that gives the line. A file that a scene names
/// need not be there.
Tour parseTour(std::string_view text, const std::filesystem::path& path);
/// An empty path gives the built-in tour.
Tour loadTour(const std::filesystem::path& path);

/// A `[[scene]]` for a file in `folder`.
std::string sceneText(const TourScene& scene, const std::filesystem::path& folder);

// The file's words, in the order of View, Scale, Pattern and Marks.
inline const std::vector<std::string> viewWords{"input",   "result",  "reference",
                                                "heatmap", "changes", "times"};
inline const std::vector<std::string> scaleWords{"values", "absolute", "signed", "relative"};
inline const std::vector<std::string> patternWords{"noise", "ramp", "checkerboard", "impulse", "zone-plate"};
inline const std::vector<std::string> markWords{"bullets", "numbers", "checks", "none"};

}  // namespace seamscope
