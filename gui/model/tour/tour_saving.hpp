#pragma once

#include "gui/model/tour/tour.hpp"

namespace seamscope {

// Each leaves the file as it was when it throws.

/// Copies the scene's images and `kernelFiles`, or its program's capture, to a folder beside the tour, so
/// that it can move, and so that later edits leave the scene alone. Returns the scene as it names the copies.
TourScene withFilesBeside(const std::filesystem::path& tour, TourScene scene,
                          const std::vector<std::string>& kernelFiles);

struct SavedTour {
  std::string text;
  Tour tour;
};

/// Replaces the file with the text, whose version is raised if its keys need that. A text that is not a valid
/// tour is refused.
SavedTour saveTourText(const std::filesystem::path& path, const std::string& text);

/// Appends the scene with its files, or starts the file with it. Returns the tour as it now is.
Tour addToTour(const std::filesystem::path& path, TourScene scene,
               const std::vector<std::string>& kernelFiles);

/// Replaces the file with a tour of that scene. Its files stay where they are.
void saveWorkingState(const std::filesystem::path& path, TourScene scene);

/// Replaces the file with a tour that has only a title slide.
void saveNewTour(const std::filesystem::path& path);

}  // namespace seamscope
