#pragma once

#include "gui/menus/menus.hpp"
#include "gui/tour/tour.hpp"

namespace seamscope {

// Between a scene and the workbench.

/// What the workbench shows, with no caption.
TourScene sceneOf(const Workbench& bench);

/// Puts the workbench on the scene, whose image and outcome it takes where they are at hand. Nothing changes,
/// and it returns false, if the user stays with unsaved edits. Throws Error.
bool restoreScene(const Workbench& bench, const TourScene& scene);

}  // namespace seamscope
