#pragma once

#include "gui/model/tour/tour.hpp"
#include "gui/widgets/files/image_opener.hpp"
#include "gui/widgets/files/image_saver.hpp"
#include "gui/windows/workbench/docks.hpp"
#include "gui/windows/workbench/header.hpp"
#include "gui/windows/workbench/pages.hpp"

namespace seamscope {

/// The parts of the main window that menus, tours and exports act on. The parts outlive all of those.
struct Workbench {
  Header& header;
  Session& session;
  Inspection& inspection;
  ProgramSession& program;
  EventSelection& events;
  ImageOpener& opener;
  ImageSaver& saver;
  Pages& pages;
  Docks& docks;
};

/// What the workbench shows, with no caption. Throws an Error for a program that has no event to show.
TourScene sceneOf(const Workbench& workbench);

/// Puts the workbench on the scene, whose image and outcome it takes where they are at hand. Nothing changes,
/// and it returns false, if the user stays with unsaved edits. Throws Error.
bool restoreScene(const Workbench& workbench, const TourScene& scene);

}  // namespace seamscope
