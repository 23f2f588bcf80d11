#include "gui/menus/actions.hpp"
#include "gui/menus/menus.hpp"

namespace seamscope {

void addComparisonActions(QMenu& menu, const Workbench& bench) {
  Session& session = bench.session;
  ImageOpener& opener = bench.opener;
  QWidget* window = &bench.docks.window;
  addAction(menu, "compareFiles", Header::tr("Co&mpare Two Images…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
            [&opener, window] { opener.askAndCompare(window); });
  const QList<QAction*> whileComparing{
      addAction(menu, "swapFiles", Header::tr("S&wap Output and Reference"), {},
                [&] { opener.openSwapped(session.document()); }),
      addAction(menu, "addAgain", Header::tr("&Add a Second Run…"), {},
                [&, window] { opener.askAndReplace(window, sourcesOf(session.document()), 2); }),
      addAction(menu, "endComparison", Header::tr("&Back to the Filters"), {},
                [&] { session.endComparison(); })};
  const auto refresh = [whileComparing, &session] {
    for (QAction* action : whileComparing) action->setEnabled(!session.document().counterparts.empty());
  };
  QObject::connect(&session, &Session::documentChanged, &menu, refresh);
  refresh();
}

void followComparison(const Workbench& bench) {
  const auto refresh = [bench] {
    const std::optional<Counterparts>& files = bench.session.job().counterparts;
    const auto enable = [&](const char* name, bool enabled) {
      bench.header.findChild<QAction*>(name)->setEnabled(enabled);
    };
    for (const char* name : {"sweep", "times", "loop", "showSource", "showPasses", "previousIteration",
                             "nextIteration", "firstDifference", "addNoise", "showInput", "nextPair"})
      enable(name, !files);
    enable("showChanges", !files || !files->again.image.empty());
    enable("grid", !files || files->blockKnown);
    if (!files) return;

    bench.session.setLooping(false);
    bench.pages.setShowsSweep(false);
    bench.docks.sourceDock->hide();
    bench.docks.passBar->hide();
    bench.inspection.changeLook([](Look& look) { look.pair = allPairs.front(); });
    ViewArea& views = bench.pages.views();
    for (const View view : {View::Input, View::Changes}) {
      if (!views.isShown(view) || (view == View::Changes && !files->again.image.empty())) continue;
      views.setShown(View::Result, true);
      views.setShown(view, false);
    }
  };
  QObject::connect(&bench.session, &Session::jobChanged, &bench.header, refresh);
  refresh();
}

}  // namespace seamscope
