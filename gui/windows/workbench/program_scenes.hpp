#pragma once

#include "gui/windows/workbench/workbench.hpp"

// An event of a whole program, between the workbench and a scene.
namespace seamscope {

/// It has the event as it was recorded, also during a replay. Throws an Error while there is none to show.
TourScene sceneOfProgram(const Workbench& workbench, ViewSettings viewSettings);

/// Opens the program or its capture, unless that run is open, and calls `shown` once the event is on the
/// screen. It returns false if the user stays with unsaved edits.
bool restoreProgram(const Workbench& workbench, const SceneProgram& program,
                    const std::function<void()>& shown);

}  // namespace seamscope
