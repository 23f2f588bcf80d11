#include "gui/main_window.hpp"

#include <QBoxLayout>
#include <QDropEvent>

#include "gui/menus/help_menu.hpp"
#include "gui/menus/menus.hpp"
#include "gui/panels/banner.hpp"
#include "gui/panels/status_bar.hpp"
#include "gui/panels/verdict_bar.hpp"

namespace seamscope {

MainWindow::MainWindow(const Job& job, const std::filesystem::path& recipeFile)
    : session_(job),
      inspection_(session_),
      presenter_(session_, inspection_, pictures_),
      saver_(this),

      pages_(new Pages(session_, inspection_, pictures_)),
      banner_(new Banner) {
  layOutPanels(recipeFile);
  connectViews();
  connectFiles();
  connectKernelFiles();
  setAcceptDrops(true);
  setWindowIcon(QIcon(":/icons/seamscope.png"));
  pages_->takeFocus();
}

MainWindow::~MainWindow() {
  // The panels use the session and its textures, so they go first.
  delete menuWidget();
  delete statusBar();
  qDeleteAll(findChildren<QToolBar*>());
  qDeleteAll(findChildren<QDockWidget*>());
  delete takeCentralWidget();
}

void MainWindow::layOutPanels(const std::filesystem::path& recipeFile) {
  setCentralWidget(new QWidget);
  auto* stage = new QVBoxLayout(centralWidget());
  stage->setContentsMargins(10, 10, 10, 10);
  stage->setSpacing(10);
  stage->addWidget(banner_);
  stage->addWidget(pages_, 1);
  stage->addWidget(new VerdictBar(session_));
  setStatusBar(new StatusBar(session_, inspection_, *pages_));
  docks_ = std::make_unique<Docks>(*this, session_, inspection_, pages_->views().camera(),
                                   absolutePathOf(recipeFile));

  auto* header = new Header;
  const Workbench bench{*header, session_, inspection_, opener_, saver_, *pages_, *docks_};
  for (const auto addMenu : {addFileMenu, addViewMenu, addInspectMenu, addKernelMenu, addRunMenu})
    addMenu(bench);
  addHelpMenu(*header);
  setMenuWidget(header);
}

void MainWindow::connectViews() {
  ViewArea* views = &pages_->views();
  connect(&presenter_, &Presenter::frameReady, views, &ViewArea::showFrame);
  connect(&presenter_, &Presenter::frameReady, docks_->displayBar, &DisplayBar::showFrame);
  connect(views, &ViewArea::arrangementChanged, &presenter_,
          [this, views] { presenter_.setChangesWanted(views->isShown(View::Changes)); });
  connect(docks_->passBar, &PassBar::searchStarting, pages_, [this] { pages_->setShowsSweep(false); });
  connect(views, &ViewArea::failed, banner_, &Banner::showError);
  connect(&pictures_, &PictureWorker::failed, banner_, &Banner::showError);
  connect(&session_, &Session::stateChanged, views, [this, views] {
    const Session::State state = session_.state();
    if (state == Session::State::Starting) return;
    views->markOldPictures(state == Session::State::Running    ? tr("Working…")
                           : state == Session::State::Finished ? QString()
                                                               : tr("Not up to date"));
  });
}

void MainWindow::connectFiles() {
  connect(&opener_, &ImageOpener::started, this, [this](const QString& name) {
    watch_.setPaused(true);
    statusBar()->showMessage(tr("Opening %1…").arg(name));
  });
  connect(&watch_, &FileWatch::changed, &opener_, &ImageOpener::reload);
  connect(&opener_, &ImageOpener::opened, this, [this](const Document& document) {
    watch_.setPaused(false);
    statusBar()->clearMessage();
    // The sample that stands in for a file that failed leaves its message up.
    if (!session_.document().image.empty()) banner_->hide();
    session_.open(document);
  });
  connect(&opener_, &ImageOpener::failed, this, [this](const QString& message) {
    watch_.setPaused(false);
    statusBar()->clearMessage();
    banner_->showError(message);
    if (session_.document().image.empty()) opener_.openSample();
  });
  connect(&session_, &Session::documentChanged, this, [this] {
    watch_.follow(session_.document());
    setWindowTitle(QString(session_.document().name).replace("[*]", "[*][*]"));
  });
  connect(&session_, &Session::scopeDropped, banner_, &Banner::showNote);
  connect(&session_, &Session::documentRefused, banner_, &Banner::showError);
  connect(&saver_, &ImageSaver::failed, banner_, &Banner::showError);
  connect(&saver_, &ImageSaver::saved, this, [this](const QString& path, const QString& losses) {
    const QString message = tr("Saved %1. %2").arg(path, losses).trimmed();
    if (losses.isEmpty()) {
      banner_->hide();
      statusBar()->showMessage(message, 4000);
    } else {
      banner_->showNote(message);
    }
  });
}

void MainWindow::connectKernelFiles() {
  KernelFiles* files = &docks_->kernelFiles;
  // Queued, since it may ask a question, which must not hold up the program that a file is dragged from.
  connect(&opener_, &ImageOpener::kernelWanted, files, &KernelFiles::open, Qt::QueuedConnection);
  connect(files, &KernelFiles::opened, banner_, &Banner::hide);
  connect(files, &KernelFiles::failed, banner_, &Banner::showError);
  connect(docks_->source, &SourcePanel::failed, banner_, &Banner::showError);
  connect(files, &KernelFiles::saved, this,
          [this](const QString& path) { statusBar()->showMessage(tr("Saved %1.").arg(path), 4000); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!ImageOpener::canOpen(*event->mimeData())) return;
  event->setDropAction(Qt::CopyAction);  // never a move, after which the source would delete the file
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  opener_.openData(*event->mimeData());
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!docks_->source->mayLeave()) return event->ignore();
  docks_->remember();
  QMainWindow::closeEvent(event);
}

}  // namespace seamscope
