#include <QApplication>

#include "gui/menus/actions.hpp"
#include "gui/menus/menus.hpp"

namespace seamscope {
namespace {

/// A field applies what was typed when it loses the focus, which a shortcut or a tool button does not take.
void commitTyping() {
  if (QWidget* field = QApplication::focusWidget()) {
    field->clearFocus();
    field->setFocus();
  }
}

/// Stops what is running; when nothing is, leaves the sweep, or else takes away the marks.
void escape(const Workbench& bench) {
  if (bench.session.worker().isBusy() || bench.session.isLooping()) return bench.session.cancel();
  if (bench.pages.showsSweep()) return bench.pages.setShowsSweep(false);
  bench.inspection.select({});
  bench.inspection.pin({});
  bench.inspection.spotlight().dismiss();
}

}  // namespace

void addRunMenu(const Workbench& bench) {
  QMenu& menu = bench.header.addMenu(Header::tr("&Run"));
  Session& session = bench.session;
  Pages& pages = bench.pages;
  QAction* run = addAction(menu, "run", Header::tr("Run &Again"), Qt::Key_F5, [&] {
    commitTyping();
    session.runAfresh();
    if (pages.showsSweep()) pages.sweep().model().restart();
  });
  run->setIconText(Header::tr("Run"));
  QAction* loop = addToggle(
      menu, "loop", Header::tr("Run in a &Loop"), Qt::Key_L, session, &Session::loopingChanged,
      [&] { return session.isLooping(); },
      [&](bool on) {
        commitTyping();
        session.setLooping(on);
      });
  loop->setIconText(Header::tr("Loop"));
  addAction(menu, "cancelJob", Header::tr("&Cancel, or Clear the Marks"), Qt::Key_Escape,
            [bench] { escape(bench); });
  menu.addSeparator();

  QAction* sweep = addToggle(
      menu, "sweep", Header::tr("&Sweep the Block Sizes"), Qt::Key_S, pages, &Pages::currentChanged,
      [&] { return pages.showsSweep(); },
      [&](bool on) {
        commitTyping();
        pages.setShowsSweep(on);
      });
  sweep->setIconText(Header::tr("Sweep"));
  addAction(menu, "times", Header::tr("Chart the &Times, or Back to the Gallery"), Qt::SHIFT | Qt::Key_S,
            [&] {
              pages.sweep().setShowsChart(!pages.showsSweep() || !pages.sweep().showsChart());
              pages.setShowsSweep(true);
              pages.takeFocus();
            });
  bench.header.addButtons({sweep, loop, run});
}

}  // namespace seamscope
