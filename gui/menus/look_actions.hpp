#pragma once

#include <QDockWidget>
#include <QToolBar>

#include "gui/inspect/inspection.hpp"
#include "gui/menus/actions.hpp"

// The kinds of toggle that the View and Inspect menus share.
namespace seamscope {

inline QAction* addLookToggle(QMenu& menu, const QString& name, const QString& text,
                              const QKeySequence& shortcut, Inspection& inspection, bool Look::*flag) {
  return addToggle(
      menu, name, text, shortcut, inspection, &Inspection::lookChanged,
      [&inspection, flag] { return inspection.look().*flag; },
      [&inspection, flag](bool on) { inspection.changeLook([&](Look& look) { look.*flag = on; }); });
}

/// For a dock or a tool bar.
template <typename Part>
QAction* addPanelToggle(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                        Part& part) {
  return addToggle(
      menu, name, text, shortcut, part, &Part::visibilityChanged, [&part] { return !part.isHidden(); },
      [&part](bool shown) {
        part.setVisible(shown);
        if (shown) part.raise();
      });
}

}  // namespace seamscope
