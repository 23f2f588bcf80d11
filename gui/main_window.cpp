#include "gui/main_window.hpp"

#include <QBoxLayout>
#include <QDropEvent>
#include <QScreen>

#include "gui/menus.hpp"
#include "gui/panels/banner.hpp"
#include "gui/panels/side_panel.hpp"
#include "gui/panels/status_bar.hpp"
#include "gui/panels/verdict_bar.hpp"

namespace seamscope {

MainWindow::MainWindow(const Job& job)
    : session_(job), saver_(this), views_(new ViewArea), banner_(new Banner) {
  layOutPanels();
  connectViews();
  connectFiles();
  setAcceptDrops(true);
  setWindowIcon(QIcon(":/icons/seamscope.png"));
  resize(QSize(1540, 960).boundedTo(screen()->availableSize()));
  views_->setFocus();
}

MainWindow::~MainWindow() {
  // The panels use the session and its textures, so they go first.
  delete takeCentralWidget();
  delete statusBar();
  delete menuWidget();
}

void MainWindow::layOutPanels() {
  auto* header = new Header;
  addFileMenu(*header, session_, opener_, saver_, *views_);
  addViewMenu(*header, *views_);
  addRunMenu(*header, session_);
  setMenuWidget(header);
  setStatusBar(new StatusBar(session_, views_->camera()));

  auto* stage = new QVBoxLayout;
  stage->setContentsMargins(10, 10, 10, 10);
  stage->setSpacing(10);
  stage->addWidget(banner_);
  stage->addWidget(views_, 1);
  stage->addWidget(new VerdictBar(session_));
  setCentralWidget(new QWidget);
  auto* row = new QHBoxLayout(centralWidget());
  row->setContentsMargins({});
  row->setSpacing(0);
  row->addWidget(new SidePanel(session_));
  row->addLayout(stage, 1);
}

void MainWindow::connectViews() {
  connect(&session_.worker(), &JobWorker::started, views_, &ViewArea::expectFrames);
  connect(&session_.worker(), &JobWorker::frameReady, views_, &ViewArea::showFrame);
  connect(views_, &ViewArea::failed, banner_, &Banner::showError);
  connect(&session_, &Session::stateChanged, views_, [this] {
    const Session::State state = session_.state();
    if (state == Session::State::Starting) return;
    views_->markOldPictures(state == Session::State::Running    ? tr("Working…")
                            : state == Session::State::Finished ? QString()
                                                                : tr("Not up to date"));
  });
}

void MainWindow::connectFiles() {
  connect(&opener_, &ImageOpener::started, this,
          [this](const QString& name) { statusBar()->showMessage(tr("Opening %1…").arg(name)); });
  connect(&opener_, &ImageOpener::opened, this, [this](const Document& document) {
    statusBar()->clearMessage();
    // The sample that stands in for a file that failed leaves its message up.
    if (!session_.document().image.empty()) banner_->hide();
    session_.open(document);
  });
  connect(&opener_, &ImageOpener::failed, this, [this](const QString& message) {
    statusBar()->clearMessage();
    banner_->showError(message);
    if (session_.document().image.empty()) opener_.openSample();
  });
  connect(&session_, &Session::documentChanged, this,
          [this] { setWindowTitle(QString(session_.document().name).replace("[*]", "[*][*]")); });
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

}  // namespace seamscope
