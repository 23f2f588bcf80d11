#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "gui/inspector/display_bar.hpp"
#include "gui/inspector/inspector.hpp"
#include "gui/inspector/pass_bar.hpp"
#include "gui/source/source_panel.hpp"
#include "gui/views/camera.hpp"

namespace seamscope {

/// The panels around the views. All but the job's start hidden, and the window remembers where each was left.
struct Docks {
  Docks(QMainWindow& owner, Session& session, Inspection& inspection, const Camera& camera,
        const QString& recipeFile = {});

  void remember() const;
  /// Back to the first screen.
  void reset() const;

  QMainWindow& window;
  /// What the source panel and the job's panel open and save.
  KernelFiles kernelFiles;
  Inspector* inspector;
  DisplayBar* displayBar;
  PassBar* passBar;
  SourcePanel* source;
  QDockWidget* jobDock;
  QDockWidget* inspectorDock;
  QDockWidget* sourceDock;
  QDockWidget* profileDock = nullptr;
  QByteArray firstState;
};

}  // namespace seamscope
