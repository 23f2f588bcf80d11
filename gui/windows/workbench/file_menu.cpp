#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QStatusBar>

#include "gui/model/readout.hpp"
#include "gui/model/settings.hpp"
#include "gui/widgets/common/tool_icons.hpp"
#include "gui/widgets/files/image_dialogs.hpp"
#include "gui/windows/workbench/actions.hpp"
#include "gui/windows/workbench/programs.hpp"

namespace seamscope {
namespace {

void listRecentFiles(QMenu& menu, ImageOpener& opener) {
  menu.clear();
  const QStringList paths = recentFiles();
  for (const QString& path : paths) {
    addAction(menu, "", QString(path).replace('&', "&&"), {},
              [&opener, path] { opener.openFile(path.toStdString()); });
  }
  menu.addSeparator();
  addAction(menu, "clearRecent", Header::tr("Clear the List"), {}, clearRecentFiles)
      ->setEnabled(!paths.isEmpty());
}

/// For the open array and for those that are opened later.
void addAxesActions(QMenu& menu, const Workbench& workbench) {
  for (const auto& [choice, text] : {std::pair{std::optional<Axes>(), Header::tr("Their Sizes Suggest")},
                                     {Axes::Hwc, Header::tr("hwc: Height, Width, Channels")},
                                     {Axes::Chw, Header::tr("chw: Channels, Height, Width")},
                                     {Axes::Dhw, Header::tr("dhw: Depth, Height, Width")}}) {
    addToggle(
        menu, "axes:" + (choice ? toQString(nameOf(*choice)) : ""), text, {}, menu, &QMenu::aboutToShow,
        [workbench, axes = choice] { return workbench.opener.axes() == axes; },
        [workbench, axes = choice](bool /*on*/) {
          workbench.opener.setAxes(axes);
          const Document& document = workbench.session.document();
          if (document.path.isEmpty() || workbench.program.isOpen()) return;
          FileSources sources = sourcesOf(document);
          for (FileSource& source : sources) source.axes = axes;
          workbench.opener.openFiles(sources);
        });
  }
}

void addOpenActions(QMenu& menu, const Workbench& workbench) {
  QAction* open = addAction(menu, "open", Header::tr("&Open…"), QKeySequence::Open,
                            [workbench] { workbench.opener.askAndOpen(workbench.header.window()); });
  QMenu* recent = menu.addMenu(Header::tr("Open &Recent"));
  recent->setObjectName("recent");
  QObject::connect(recent, &QMenu::aboutToShow, recent,
                   [recent, workbench] { listRecentFiles(*recent, workbench.opener); });
  addAction(menu, "openSample", Header::tr("Open the Sample Scene"), {},
            [workbench] { workbench.opener.openSample(); });
  addAction(menu, "paste", Header::tr("&Paste an Image"), QKeySequence::Paste, [workbench] {
    const QMimeData nothing;
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    workbench.opener.openData(data != nullptr ? *data : nothing);
  });
  addAction(menu, "generate", Header::tr("&Generate a Test Image…"), QKeySequence::New,
            [workbench] { askForPattern(workbench.opener, workbench.header.window()); });
  addToggle(
      menu, "addNoise", Header::tr("Add &Noise"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, workbench.session,
      &Session::jobChanged, [workbench] { return workbench.session.job().conversion.noise > 0; },
      [workbench](bool on) {
        workbench.session.editJob([on](Job& job) { job.conversion.noise = on ? 5 : 0; });
      });
  addAxesActions(*menu.addMenu(Header::tr("Read the A&xes As")), workbench);
  open->setIcon(iconOf(ToolIcon::Open));
  workbench.header.addButtons({open});
}

void addSaveActions(QMenu& menu, const Workbench& workbench) {
  Session& session = workbench.session;
  QList<QAction*> actions;
  for (const View view : {View::Result, View::Heatmap, View::Reference, View::Input}) {
    actions << addAction(menu, "save" + nameOf(view), Header::tr("Save %1…").arg(nameOf(view)),
                         view == View::Result ? QKeySequence(QKeySequence::Save) : QKeySequence(),
                         [&session, workbench, view] {
                           if (session.outcome() != nullptr)
                             workbench.saver.save(view, *session.outcome(), session.document());
                         });
  }
  addAction(menu, "saveViews", Header::tr("Save Views as Shown…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
            [workbench] {
              workbench.saver.saveAsShown(workbench.pages.grab().toImage(), workbench.session.document());
            });
  addAction(menu, "copy", Header::tr("&Copy Views as Shown"), QKeySequence::Copy, [workbench] {
    QGuiApplication::clipboard()->setImage(workbench.pages.grab().toImage());
    workbench.docks.window.statusBar()->showMessage(Header::tr("Copied the views."), 3000);
  });
  const auto refresh = [actions, &session] {
    for (QAction* action : actions) action->setEnabled(session.outcome() != nullptr);
    if (!session.job().abilities().runsKernel) actions.last()->setEnabled(false);  // there is no input
  };
  QObject::connect(&session, &Session::stateChanged, &menu, refresh);
  refresh();
}

void addComparisonActions(QMenu& menu, const Workbench& workbench) {
  Session& session = workbench.session;
  ImageOpener& opener = workbench.opener;
  QWidget* window = &workbench.docks.window;
  addAction(menu, "compareFiles", Header::tr("Co&mpare Two Images…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
            [&opener, window] { opener.askAndCompare(window); });
  const QList<QAction*> whileComparing{
      addAction(menu, "swapFiles", Header::tr("S&wap Output and Reference"), {},
                [&] { opener.openSwapped(session.document()); }),
      addAction(menu, "addAgain", Header::tr("&Add a Second Run…"), {},
                [&, window] { opener.askAndReplace(window, sourcesOf(session.document()), 2); })};
  QAction* back = addAction(menu, "endComparison", Header::tr("&Back to the Filters"), {}, [workbench] {
    if (workbench.docks.source->mayLeave()) workbench.session.endComparison();
  });
  const auto refresh = [whileComparing, back, &session] {
    const bool compares = !session.document().comparedWith.empty();
    for (QAction* action : whileComparing) action->setEnabled(compares);
    back->setEnabled(compares || session.job().abilities().fromCapture);
  };
  QObject::connect(&session, &Session::documentChanged, &menu, refresh);
  refresh();
}

}  // namespace

void followComparison(const Workbench& workbench) {
  const auto refresh = [workbench] {
    const Job& job = workbench.session.job();
    const bool runsKernel = job.abilities().runsKernel;
    const bool hasSecondOutput = workbench.session.document().comparedWith.size() > 1;
    const auto enable = [&](const char* name, bool enabled) {
      workbench.header.findChild<QAction*>(name)->setEnabled(enabled);
    };
    for (const char* name : {"sweep", "times", "loop", "showPasses", "previousIteration", "nextIteration",
                             "firstDifference", "showInput", "nextPair"})
      enable(name, runsKernel);
    const bool fromCapture = job.abilities().fromCapture;
    enable("showSource", runsKernel || fromCapture);
    enable("memory", runsKernel || fromCapture);
    enable("addNoise", runsKernel && !fromCapture);
    enable("showChanges", runsKernel || hasSecondOutput);
    enable("grid", runsKernel || job.block);
    if (runsKernel) return;

    workbench.session.setLooping(false);
    workbench.pages.setShowsSweep(false);
    if (!fromCapture) {
      workbench.pages.showViews();
      workbench.docks.sourceDock->hide();
    }
    workbench.docks.passBar->hide();
    workbench.inspection.changeLook([](Look& look) { look.pair = allPairs.front(); });
    ViewArea& views = workbench.pages.views();
    for (const View view : {View::Input, View::Changes}) {
      if (!views.isShown(view) || (view == View::Changes && hasSecondOutput)) continue;
      views.setShown(View::Result, true);
      views.setShown(view, false);
    }
  };
  QObject::connect(&workbench.session, &Session::jobChanged, &workbench.header, refresh);
  refresh();
}

void addFileMenu(const Workbench& workbench) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&File"));
  addOpenActions(menu, workbench);
  menu.addSeparator();
  addProgramActions(menu, workbench);
  menu.addSeparator();
  addComparisonActions(menu, workbench);
  menu.addSeparator();
  addSaveActions(menu, workbench);
  menu.addSeparator();
  addAction(menu, "quit", Header::tr("&Quit"), Qt::CTRL | Qt::Key_Q,
            [workbench] { workbench.header.window()->close(); });
}

}  // namespace seamscope
