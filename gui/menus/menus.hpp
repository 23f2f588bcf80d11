#pragma once

#include "gui/docks.hpp"
#include "gui/files/image_opener.hpp"
#include "gui/files/image_saver.hpp"
#include "gui/pages.hpp"
#include "gui/panels/header.hpp"

// Every action, with its shortcut and what it does.
namespace seamscope {

class Exports;
class ReportSplitter;
class Tours;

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
void addFindingsMenu(const Workbench& bench, ReportSplitter& splitter);
void addKernelMenu(const Workbench& bench);
void addRunMenu(const Workbench& bench);
void addTourMenu(const Workbench& bench, Tours& tours);
/// Into the File menu.
void addExportMenu(const Workbench& bench, Tours& tours, Exports& exports);

/// For the File menu.
void addComparisonActions(QMenu& menu, const Workbench& bench);
/// Once all menus are there: while two files are compared, whatever needs a kernel is closed and disabled.
void followComparison(const Workbench& bench);

}  // namespace seamscope
