#pragma once

#include "gui/docks.hpp"
#include "gui/files/image_opener.hpp"
#include "gui/files/image_saver.hpp"
#include "gui/pages.hpp"
#include "gui/panels/header.hpp"

// Every action, with its shortcut and what it does.
namespace seamscope {

/// What the actions act on. All of it outlives them.
struct Workbench {
  Header& header;
  Session& session;
  Inspection& inspection;
  ImageOpener& opener;
  ImageSaver& saver;
  Pages& pages;
  Docks& docks;
};

void addFileMenu(const Workbench& bench);
void addViewMenu(const Workbench& bench);
void addInspectMenu(const Workbench& bench);
void addKernelMenu(const Workbench& bench);
void addRunMenu(const Workbench& bench);

}  // namespace seamscope
