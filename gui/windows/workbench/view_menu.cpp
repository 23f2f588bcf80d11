#include <cmath>

#include "gui/model/readout.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/common/tool_icons.hpp"
#include "gui/windows/workbench/actions.hpp"
#include "gui/windows/workbench/report_splitter.hpp"

namespace seamscope {
namespace {

/// A single run has nothing to be compared with, so showing this view asks for more runs, and hiding it
/// undoes that.
void lendRunsTo(QAction& view, Session& session) {
  QObject::connect(&view, &QAction::triggered, &session, [&view, &session, lent = false]() mutable {
    constexpr int runsToCompare = 8;
    if (!session.job().abilities().runsKernel) return;
    const bool shown = view.isChecked();
    const bool changes =
        shown ? session.job().runs == 1 && !session.isLooping() : lent && session.job().runs == runsToCompare;
    lent = shown && (lent || changes);
    if (changes) session.editJob([shown](Job& job) { job.runs = shown ? runsToCompare : 1; });
  });
}

/// Returns those that get a button.
QList<QAction*> addPaneActions(QMenu& menu, const Workbench& workbench) {
  QList<QAction*> actions;
  for (const View view : allViews) {
    const auto isShown = [workbench, view] {
      return workbench.pages.showsViews() && workbench.pages.views().isShown(view);
    };
    const auto show = [workbench, view](bool shown) {
      workbench.pages.showViews();
      workbench.pages.views().setShown(view, shown);
    };
    QAction* action = addToggle(menu, "show" + nameOf(view),
                                view == View::Changes ? Header::tr("Changes Between Runs") : nameOf(view),
                                QString::number(actions.size() + 1), workbench.pages.views(),
                                &ViewArea::arrangementChanged, isShown, show);
    QObject::connect(&workbench.pages, &Pages::currentChanged, action,
                     [action, isShown] { action->setChecked(isShown()); });
    actions << action;
  }
  lendRunsTo(*actions.takeLast(), workbench.session);
  return actions;
}

/// The gallery has a grid setting of its own, which starts on.
QAction* addGridAction(QMenu& menu, const Workbench& workbench) {
  const auto flag = [workbench] { return workbench.pages.showsSweep() ? &Look::gridInGallery : &Look::grid; };
  const auto isOn = [workbench, flag] { return workbench.inspection.look().*flag(); };
  QAction* grid = addToggle(menu, "grid", Header::tr("Block &Grid"), Qt::Key_G, workbench.pages,
                            &Pages::currentChanged, isOn, [workbench, flag](bool on) {
                              workbench.inspection.changeLook([&](Look& look) { look.*flag() = on; });
                            });
  grid->setIcon(iconOf(ToolIcon::Grid));
  return grid;
}

/// Returns the Fit action.
QAction* addZoomActions(QMenu& menu, Pages& pages) {
  QAction* fit = addAction(menu, "fit", Header::tr("&Fit"), Qt::Key_F, [&] { pages.camera().fit(); });
  fit->setIcon(iconOf(ToolIcon::Fit));
  addAction(menu, "actualSize", Header::tr("&Actual Size"), Qt::CTRL | Qt::Key_0,
            [&] { pages.camera().zoomTo(1); });

  // These go to the next power of two, where pixels are all the same size on the screen.
  addAction(menu, "zoomIn", Header::tr("Zoom &In"), {}, [&] {
    pages.camera().zoomTo(std::exp2(std::floor(std::log2(pages.camera().zoom()) + 1.01)));
  })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn});
  addAction(menu, "zoomOut", Header::tr("Zoom &Out"), {}, [&] {
    pages.camera().zoomTo(std::exp2(std::ceil(std::log2(pages.camera().zoom()) - 1.01)));
  })->setShortcuts({Qt::Key_Minus, QKeySequence::ZoomOut});
  return fit;
}

void addWindowActions(QMenu& menu, const Workbench& workbench) {
  addPanelToggle(menu, "showJob", Header::tr("&Job Panel"), Qt::Key_F9, *workbench.docks.jobDock);
  addAction(menu, "focusViews", Header::tr("&Keyboard Focus to the Views"), Qt::Key_F6, [workbench] {
    workbench.pages.activateWindow();
    workbench.pages.takeFocus();
  });
  addAction(menu, "resetPanels", Header::tr("&Reset the Panels"), {}, [workbench] {
    workbench.docks.reset();
    workbench.docks.window.findChild<ReportSplitter*>()->reset();
  });
  addToggle(menu, "lightTheme", Header::tr("&Light Theme"), Qt::CTRL | Qt::Key_T, menu, &QMenu::aboutToShow,
            theme::isLight, theme::setLight);
}

}  // namespace

void addViewMenu(const Workbench& workbench) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&View"));
  workbench.header.addButtons(addPaneActions(menu, workbench));
  menu.addSeparator();
  QAction* grid = addGridAction(menu, workbench);
  addLookToggle(menu, "alpha", Header::tr("Show &Transparency"), Qt::Key_A, workbench.inspection,
                &Look::alpha);
  addLookToggle(menu, "rounding", Header::tr("Show R&ounding in a Correct Result"), {}, workbench.inspection,
                &Look::rounding);
  menu.addSeparator();
  workbench.header.addButtons({grid, addZoomActions(menu, workbench.pages)});
  menu.addSeparator();
  addWindowActions(menu, workbench);
}

}  // namespace seamscope
