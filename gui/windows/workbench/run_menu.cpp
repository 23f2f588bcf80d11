#include <QApplication>

#include "gui/model/jobs.hpp"
#include "gui/widgets/common/tool_icons.hpp"
#include "gui/windows/workbench/actions.hpp"
#include "gui/windows/workbench/programs.hpp"

namespace seamscope {
namespace {

/// A field applies what was typed when it loses the focus, which a shortcut or a tool button does not take.
void commitTyping() {
  if (QWidget* field = QApplication::focusWidget()) {
    field->clearFocus();
    field->setFocus();
  }
}

/// Stops what is running; when nothing is, goes back to the views, or else takes away the marks.
void escape(const Workbench& workbench) {
  if (workbench.session.worker().isBusy() || workbench.program.isBusy() || workbench.session.isLooping())
    return workbench.session.cancel();
  if (!workbench.pages.showsViews()) return workbench.pages.showViews();
  workbench.inspection.select({});
  workbench.inspection.pin({});
  workbench.inspection.findingSelection().dismiss();
}

}  // namespace

void addKernelMenu(const Workbench& workbench) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&Kernel"));
  Session& session = workbench.session;
  KernelFiles& files = workbench.docks.kernelFiles;
  addAction(menu, "openKernel", Header::tr("&Open a Kernel or Recipe…"), Qt::CTRL | Qt::Key_K,
            [&] { files.askAndOpen(); });
  addPanelToggle(menu, "showSource", Header::tr("&Source Panel"), Qt::Key_K, *workbench.docks.sourceDock);

  QAction* copy =
      addAction(menu, "editCopy", Header::tr("&Edit a Copy…"), {}, [&] { files.askAndCopyBuiltIn(); });
  menu.addSeparator();
  QAction* save = addAction(menu, "saveSource", Header::tr("Save and &Run"), Qt::CTRL | Qt::Key_Return,
                            [workbench] { workbench.docks.source->save(); });
  const QList<QAction*> forOwnKernel{
      addAction(menu, "addInput", Header::tr("Add an &Input File…"), {}, [&] { files.askForInput(); }),
      addAction(menu, "saveRecipe", Header::tr("Save the Re&cipe…"), {}, [&] { files.askAndSaveRecipe(); }),
      addToggle(
          menu, "tryAllBuilds", Header::tr("Try &All Builds"), Qt::Key_O, session, &Session::jobChanged,
          [&] { return session.job().abilities().editable && recipeIn(session.job())->everyBuild; },
          [&](bool on) {
            session.editJob([on](Job& job) { job.workload.get<KernelWorkload>().recipe.everyBuild = on; });
          }),
      addAction(menu, "closeKernel", Header::tr("&Back to the Built-in Filters"), {},
                [&] { files.close(); })};
  const auto refresh = [forOwnKernel, copy, save, &session, &program = workbench.program] {
    save->setEnabled(session.job().abilities().editable || program.job());
    for (QAction* action : forOwnKernel) action->setEnabled(session.job().abilities().editable);
    copy->setEnabled(session.job().workload.as<FilterWorkload>() != nullptr);
  };
  QObject::connect(&session, &Session::jobChanged, &menu, refresh);
  refresh();
}

void addRunMenu(const Workbench& workbench) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&Run"));
  Session& session = workbench.session;
  Pages& pages = workbench.pages;
  QAction* run = addAction(menu, "run", Header::tr("Run &Again"), Qt::Key_F5, [&session, &pages, workbench] {
    commitTyping();
    if (workbench.program.job() && !workbench.events.isReplaying()) return workbench.program.runAgain();
    session.runAfresh();
    if (pages.showsSweep()) pages.sweep().model().restart();
  });
  run->setIcon(iconOf(ToolIcon::Run));
  QAction* loop = addToggle(
      menu, "loop", Header::tr("Run in a &Loop"), Qt::Key_L, session, &Session::loopingChanged,
      [&] { return session.isLooping(); },
      [&](bool on) {
        commitTyping();
        session.setLooping(on);
      });
  loop->setIcon(iconOf(ToolIcon::Loop));
  addAction(menu, "cancelJob", Header::tr("&Cancel, or Clear the Marks"), Qt::Key_Escape,
            [workbench] { escape(workbench); });
  menu.addSeparator();

  QAction* sweep = addToggle(
      menu, "sweep", Header::tr("&Sweep the Block Sizes"), Qt::Key_S, pages, &Pages::currentChanged,
      [&] { return pages.showsSweep(); },
      [&](bool on) {
        commitTyping();
        pages.setShowsSweep(on);
      });
  sweep->setIconText(Header::tr("Sweep"));
  addAction(menu, "times", Header::tr("Chart E&very Block Size, or Go Back"), Qt::SHIFT | Qt::Key_S, [&] {
    pages.sweep().setShowsChart(!pages.showsSweep() || !pages.sweep().showsChart());
    pages.setShowsSweep(true);
    pages.takeFocus();
  });
  QAction* memory = addToggle(
      menu, "memory", Header::tr("Count Each Line's &Memory Accesses"), Qt::SHIFT | Qt::Key_M, pages,
      &Pages::currentChanged, [&] { return pages.showsMemory(); },
      [&](bool on) {
        commitTyping();
        pages.setShowsMemory(on);
      });
  memory->setIconText(Header::tr("Memory"));
  menu.addSeparator();
  addEventActions(menu, workbench);
  workbench.header.addButtons({sweep, memory});
  workbench.header.addButtons({loop, run});
}

}  // namespace seamscope
