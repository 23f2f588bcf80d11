#include "gui/windows/workbench/main_window.hpp"

#include <QBoxLayout>
#include <QDropEvent>

#include "core/options/recipe_file.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/widgets/common/banner.hpp"
#include "gui/widgets/files/image_dialogs.hpp"
#include "gui/widgets/program/buffer_strip.hpp"
#include "gui/widgets/program/program_dialog.hpp"
#include "gui/windows/workbench/actions.hpp"
#include "gui/windows/workbench/exports.hpp"
#include "gui/windows/workbench/invitation.hpp"
#include "gui/windows/workbench/programs.hpp"
#include "gui/windows/workbench/report_splitter.hpp"
#include "gui/windows/workbench/status_bar.hpp"
#include "gui/windows/workbench/tours.hpp"

namespace seamscope {

MainWindow::MainWindow(const Job& job, const std::filesystem::path& recipeFile)
    : session_(job),
      inspection_(session_),
      pictureFeed_(session_, inspection_, pictureWorker_),
      program_(session_),
      events_(session_, program_, inspection_.findingSelection()),
      saver_(this),
      pages_(new Pages(session_, inspection_, program_, pictureWorker_)),
      banner_(new Banner) {
  layOutPanels(recipeFile);
  connectViews();
  connectFiles();
  connectKernelFiles();
  connectProgram();
  connectWatches();
  connectTours();
  setAcceptDrops(true);
  setWindowIcon(QIcon(":/icons/seamscope.png"));
  pages_->takeFocus();
}

MainWindow::~MainWindow() {
  // The panels use the session and its textures, so they go first.
  tours_.reset();
  exports_.reset();
  delete menuWidget();
  delete statusBar();
  qDeleteAll(findChildren<QToolBar*>());
  qDeleteAll(findChildren<QDockWidget*>());
  delete takeCentralWidget();
}

void MainWindow::layOutPanels(const std::filesystem::path& recipeFile) {
  setStatusBar(new StatusBar(session_, inspection_, *pages_));
  docks_ = std::make_unique<Docks>(*this, session_, inspection_, program_, events_, pages_->views().camera(),
                                   absolutePathOf(recipeFile), opener_);
  auto* findings = new FindingsPanel(session_, inspection_.findingSelection(), docks_->shownFix);
  const auto showPlace = [this](const SourcePlace& place) {
    docks_->showSource();
    docks_->source->showPlace(place);
  };
  connect(findings, &FindingsPanel::placeChosen, this, showPlace);
  connect(&pages_->memory(), &MemoryPage::placeChosen, this, showPlace);
  // That page shows the source too, and a small screen has no room for both.
  connect(pages_, &Pages::currentChanged, this, [this, hasTakenRoom = false]() mutable {
    constexpr int lettersForBoth = 230;
    const bool takesRoom = pages_->showsMemory() && !docks_->sourceDock->isHidden() &&
                           width() < lettersForBoth * fontMetrics().horizontalAdvance('0');
    if (std::exchange(hasTakenRoom, takesRoom) || takesRoom) docks_->sourceDock->setVisible(!takesRoom);
  });
  connect(&docks_->shownFix, &ShownFix::failed, banner_, &Banner::showError);
  splitter_ = new ReportSplitter(session_, pages_, findings);
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins(10, 10, 10, 10);
  column->setSpacing(10);
  column->addWidget(banner_);
  column->addWidget(new BufferStrip(events_));
  column->addWidget(splitter_, 1);
  docks_->recall();
  if (session_.job().abilities().editable) docks_->sourceDock->show();

  auto* header = new Header;
  workbench_ = std::make_unique<const Workbench>(
      Workbench{*header, session_, inspection_, program_, events_, opener_, saver_, *pages_, *docks_});
  const Workbench& workbench = *workbench_;
  for (const auto addMenu : {addFileMenu, addViewMenu, addInspectMenu}) addMenu(workbench);
  addFindingsMenu(workbench, *splitter_);
  for (const auto addMenu : {addKernelMenu, addRunMenu}) addMenu(workbench);
  tours_ = std::make_unique<Tours>(workbench);
  exports_ = std::make_unique<Exports>(workbench);
  addTourMenu(workbench, *tours_);
  addExportMenu(workbench, *tours_, *exports_);
  addHelpMenu(*header);
  followComparison(workbench);
  setMenuWidget(header);
  column->insertWidget(1, new Invitation(workbench));
}

void MainWindow::connectViews() {
  ViewArea* views = &pages_->views();
  connect(&pictureFeed_, &PictureFeed::picturesReady, views, &ViewArea::showPictures);
  connect(&pictureFeed_, &PictureFeed::picturesReady, docks_->displayBar, &DisplayBar::showPictures);
  connect(views, &ViewArea::arrangementChanged, &pictureFeed_,
          [this, views] { pictureFeed_.setChangesWanted(views->isShown(View::Changes)); });
  connect(docks_->passBar, &PassBar::searchStarting, pages_, [this] { pages_->showViews(); });
  connect(views, &ViewArea::failed, banner_, &Banner::showError);
  connect(&pictureWorker_, &PictureWorker::failed, banner_, &Banner::showError);
  connect(&session_, &Session::stateChanged, views, [this, views, lastRun = std::string()]() mutable {
    using enum Session::State;
    const Session::State state = session_.state();
    const std::string name = session_.job().workload->name();
    if (state == Finished) lastRun = name;
    if (state == Starting) return;
    // An old picture of the same kernel is worth keeping while it is edited. Another's would only mislead.
    const bool misleads = name != lastRun && (state != Running || session_.job().abilities().editable);
    views->markOldPictures(state == Running    ? tr("Working…")
                           : state == Finished ? QString()
                           : misleads          ? tr("%1 has not run").arg(toQString(name))
                                               : tr("Not up to date"),
                           misleads);
  });
}

void MainWindow::connectFiles() {
  connect(&opener_, &ImageOpener::started, this,
          [this](const QString& name) { statusBar()->showMessage(tr("Opening %1…").arg(name)); });
  connect(&opener_, &ImageOpener::rawFormatWanted, this,
          [this](const FileSources& sources, const UnknownFile& file) {
            askForRawFormat(opener_, sources, file, this);
          });
  connect(&opener_, &ImageOpener::opened, this, [this](const Document& document) {
    statusBar()->clearMessage();
    if (program_.isOpen() && !docks_->source->mayLeave()) return;
    if (!document.comparedWith.empty()) docks_->kernelFiles.close();
    if (!document.comparedWith.empty() && session_.job().abilities().editable)
      return;  // the user stays with unsaved edits
    // When the sample is opened in place of a file that failed, the error stays up.
    if (!session_.document().image.empty()) banner_->hide();
    session_.open(document);
  });
  connect(&opener_, &ImageOpener::failed, this, [this](const QString& message) {
    statusBar()->clearMessage();
    banner_->showError(message);
    if (session_.document().image.empty() && !program_.isOpen()) opener_.openSample();
  });
  connect(&session_, &Session::documentChanged, this,
          [this] { setWindowTitle(QString(session_.document().name).replace("[*]", "[*][*]")); });
  connect(&session_, &Session::scopeDropped, banner_, &Banner::showNote);
  connect(&session_, &Session::documentRefused, banner_, &Banner::showError);
  connect(&saver_, &ImageSaver::failed, banner_, &Banner::showError);
  connect(&saver_, &ImageSaver::saved, this, &MainWindow::showSaved);
}

void MainWindow::showSaved(const QString& path, const QString& losses) {
  const QString message = tr("Saved %1. %2").arg(path, losses).trimmed();
  losses.isEmpty() ? banner_->hide() : banner_->showNote(message);
  statusBar()->showMessage(losses.isEmpty() ? message : "", 4000);
}

void MainWindow::connectTours() {
  connect(tours_.get(), &Tours::said, this, [this](const QString& message) {
    banner_->hide();
    statusBar()->showMessage(message, 4000);
  });
  connect(tours_.get(), &Tours::failed, &opener_, &ImageOpener::failed);
  connect(exports_.get(), &Exports::progressed, this,
          [this](const QString& message) { statusBar()->showMessage(message); });
  connect(exports_.get(), &Exports::saved, this, &MainWindow::showSaved);
  connect(exports_.get(), &Exports::failed, this, [this](const QString& message) {
    statusBar()->clearMessage();
    banner_->showError(message);
  });
}

void MainWindow::connectWatches() {
  for (std::size_t index = 0; index < watches_.size(); ++index) {
    FileWatch* watch = &watches_[index];
    connect(watch, &FileWatch::changed, this, [this] { opener_.reload(session_.document()); });
    connect(&opener_, &ImageOpener::started, watch, [watch] { watch->setPaused(true); });
    connect(&opener_, &ImageOpener::opened, watch, [watch] { watch->setPaused(false); });
    connect(&opener_, &ImageOpener::failed, watch, [watch] { watch->setPaused(false); });
    connect(&session_, &Session::documentChanged, watch, [this, watch, index] {
      const Document& document = session_.document();
      if (index > document.comparedWith.size()) return watch->follow({});
      watch->follow(index == 0 ? document : document.comparedWith[index - 1]);
    });
  }
}

void MainWindow::connectKernelFiles() {
  KernelFiles* files = &docks_->kernelFiles;
  // Queued, since it may ask a question, which must not hold up the program that a file is dragged from.
  connect(
      &opener_, &ImageOpener::kernelWanted, this,
      [this, files](const QString& path) {
        if (isCaptureFile(path.toStdString())) return openProgram({}, path);
        if (isTourFile(path.toStdString())) return tours_->open(path.toStdString());
        definesMain(path) ? askToRun(*workbench_, {path}, true) : files->open(path);
      },
      Qt::QueuedConnection);
  connect(files, &KernelFiles::opened, banner_, &Banner::hide);
  connect(files, &KernelFiles::failed, banner_, &Banner::showError);
  connect(docks_->source, &SourcePanel::failed, banner_, &Banner::showError);
  connect(files, &KernelFiles::saved, this,
          [this](const QString& path) { statusBar()->showMessage(tr("Saved %1.").arg(path), 4000); });
}

void MainWindow::connectProgram() {
  connect(&program_, &ProgramSession::saved, this, &MainWindow::showSaved);
  connect(&program_, &ProgramSession::failed, banner_, &Banner::showError);
  connect(&events_, &EventSelection::failed, banner_, &Banner::showError);
  connect(&program_, &ProgramSession::openChanged, banner_, &Banner::hide);
  connect(&session_, &Session::stateChanged, this, [this] {
    if (program_.isOpen() && !session_.kernel().errors.empty()) docks_->showSource();
  });
  // A program that never ran leaves no image for the filters.
  connect(&session_, &Session::documentChanged, this, [this] {
    if (session_.document().image.empty() && !session_.job().abilities().fromCapture) opener_.openSample();
  });
}

void MainWindow::openProgram(const ProgramLine& line, const QString& captureFile) {
  startProgram(*workbench_, line, captureFile);
}

void MainWindow::invite() {
  findChild<Invitation*>()->show();
}

HistorySession& MainWindow::history() {
  return docks_->history;
}

void MainWindow::explainPixel(const std::array<int, 3>& place) {
  docks_->showHistory();
  auto* once = new QObject(this);
  connect(&inspection_, &Inspection::outcomeChanged, once, [this, once, place] {
    const std::shared_ptr<const Outcome>& outcome = inspection_.outcome();
    if (!outcome) return;
    inspection_.disconnect(once);
    once->deleteLater();
    try {
      const Layout& result = outcome->resultLayout();
      inspection_.goTo(pixelIn({.name = "the result",
                                .width = result.width,
                                .height = result.height,
                                .slices = outcome->slices()},
                               place),
                       false);
      history().allowReplay();
    } catch (const Error& error) {
      emit opener_.failed(error.what());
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

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!docks_->source->mayLeave()) return event->ignore();
  tours_->closePresentation();
  docks_->remember();
  splitter_->remember();
  releaseCurrentContext();
  QMainWindow::closeEvent(event);
}

}  // namespace seamscope
