#include <QFileDialog>
#include <QInputDialog>
#include "gui/widgets/files/image_dialogs.hpp"
#include "gui/windows/workbench/actions.hpp"
#include "gui/windows/workbench/exports.hpp"
#include "gui/windows/workbench/tours.hpp"
#include "gui/windows/workbench/workbench.hpp"

namespace seamscope {
namespace {

using Act = std::function<void(const std::filesystem::path&)>;

/// Calls `act` with the file that the user chooses. With a `proposal`, that is a file to save.
QFileDialog& chooseFile(const Workbench& workbench, const QString& title, const QString& proposal,
                        const QString& filter, const Act& act) {
  const QDir folder = QFileInfo(workbench.session.document().path).dir();
  QFileDialog& dialog = askForFile(&workbench.docks.window, title, folder, proposal, filter);
  // Queued, so that this dialog has closed before another opens.
  QObject::connect(
      &dialog, &QFileDialog::fileSelected, &workbench.pages,
      [act](const QString& path) { act(path.toStdString()); }, Qt::QueuedConnection);
  return dialog;
}

QString named(const Workbench& workbench, const char* ending) {
  return QFileInfo(workbench.session.document().name).completeBaseName() + ending;
}

void askForCaption(const Workbench& workbench, Tours& tours, const std::filesystem::path& path) {
  auto* dialog = new QInputDialog(&workbench.docks.window);
  dialog->setObjectName("captionDialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(Header::tr("Add this view to %1").arg(path.filename().c_str()));
  dialog->setLabelText(
      Header::tr("Type a caption. These names in braces are replaced by figures from the run:\n"
                 "{wrong}, {percent}, {largest}, {cause}, {line}, {block}, {time}, {kernel}."));
  dialog->setTextValue(workbench.program.isOpen() ? Header::tr("{buffer} after event {event}, {kernel}")
                       : workbench.pages.showsSweep()
                           ? Header::tr("{kernel}, block size by block size")
                           : Header::tr("{kernel} in {block} blocks: {wrong} wrong pixels"));
  dialog->setOkButtonText(Header::tr("Add"));
  dialog->resize(640, 0);
  QObject::connect(dialog, &QInputDialog::textValueSelected, &tours,
                   [&tours, path](const QString& caption) { tours.addView(path, caption); });
  dialog->open();
}

void addViewTo(const Workbench& workbench, Tours& tours, bool newTour) {
  if (!newTour && !tours.path().empty()) return askForCaption(workbench, tours, tours.path());
  chooseFile(workbench, Header::tr("Name a new tour, or choose one to add to"), "tour.toml",
             Header::tr("Tours (*.toml)"),
             [workbench, &tours](const auto& path) { askForCaption(workbench, tours, path); })
      .setOption(QFileDialog::DontConfirmOverwrite);
}

void editTour(const Workbench& workbench, Tours& tours) {
  if (!tours.path().empty()) return tours.edit();
  chooseFile(workbench, Header::tr("Save a copy of the built-in tour, to edit"), "talk.toml",
             Header::tr("Tours (*.toml)"), [&tours](const auto& path) { tours.copyBuiltIn(path); });
}

void listScenes(QMenu& menu, Tours& tours) {
  menu.clear();
  const QStringList headings = tours.headings();
  for (int index = 0; index < headings.size(); ++index) {
    QAction* action =
        addAction(menu, "",
                  QString("%1   %2").arg(index + 1).arg(
                      menu.fontMetrics().elidedText(headings[index], Qt::ElideRight, 480).replace('&', "&&")),
                  {}, [&tours, index] { tours.goTo(index); });
    action->setCheckable(true);
    action->setChecked(tours.place() == index);
  }
}

}  // namespace

void addTourMenu(const Workbench& workbench, Tours& tours) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&Tour"));
  QAction* present =
      addAction(menu, "present", Header::tr("&Present"), Qt::Key_F11, [&] { tours.present(); });
  addAction(menu, "presentTour", Header::tr("Present from the &First Scene"), Qt::SHIFT | Qt::Key_F11,
            [&] { tours.presentFrom(0); });
  QMenu* scenes = menu.addMenu(Header::tr("&Go to a Scene"));
  scenes->setObjectName("scenes");
  QObject::connect(scenes, &QMenu::aboutToShow, &tours, [scenes, &tours] { listScenes(*scenes, tours); });
  menu.addSeparator();
  addAction(menu, "editTour", Header::tr("&Edit the Tour…"), {},
            [workbench, &tours] { editTour(workbench, tours); });
  addAction(menu, "addView", Header::tr("&Add This View to the Tour…"), Qt::CTRL | Qt::Key_D,
            [workbench, &tours] { addViewTo(workbench, tours, false); });
  addAction(menu, "newTour", Header::tr("Add It to A&nother Tour…"), {},
            [workbench, &tours] { addViewTo(workbench, tours, true); });
  addAction(menu, "saveState", Header::tr("&Save the Working State…"), {}, [workbench, &tours] {
    chooseFile(workbench, Header::tr("Save the working state"), named(workbench, "-state.toml"),
               Header::tr("Tours (*.toml)"), [&tours](const auto& path) { tours.saveState(path); });
  });
  menu.addSeparator();
  addAction(menu, "startTour", Header::tr("Start a Ne&w Tour…"), {}, [workbench, &tours] {
    chooseFile(workbench, Header::tr("Name the new tour"), "talk.toml", Header::tr("Tours (*.toml)"),
               [&tours](const auto& path) { tours.startNew(path); });
  });
  addAction(menu, "openTour", Header::tr("&Open a Tour or Working State…"), {}, [workbench, &tours] {
    chooseFile(workbench, Header::tr("Open a tour or a working state"), "", Header::tr("Tours (*.toml)"),
               [&tours](const auto& path) { tours.open(path); });
  });
  addAction(menu, "builtInTour", Header::tr("Open the &Built-in Tour"), {}, [&] { tours.open({}); });
  workbench.header.addSpareButton(present);
}

void addExportMenu(const Workbench& workbench, Tours& tours, Exports& exports) {
  auto* before = workbench.header.findChild<QAction*>("copy");
  auto* file = qobject_cast<QMenu*>(before->parent());
  auto* menu = new QMenu(Header::tr("&Export"), file);
  file->insertMenu(before, menu);
  QAction* report = addAction(*menu, "exportReport", Header::tr("&Report as HTML…"), Qt::CTRL | Qt::Key_E,
                              [workbench, &exports] {
                                chooseFile(workbench, Header::tr("Export a report"),
                                           named(workbench, "-report.html"), Header::tr("Web pages (*.html)"),
                                           [&exports](const auto& path) { exports.saveReport(path); });
                              });
  const auto followVerdict = [report, workbench] {
    report->setEnabled(workbench.session.outcome() != nullptr);
  };
  QObject::connect(&workbench.session, &Session::stateChanged, report, followVerdict);
  followVerdict();

  using Start =
      std::function<std::unique_ptr<SlideExporter>(const std::string&, const std::filesystem::path&)>;
  const auto addRecording = [&](const char* name, const QString& text, const char* proposal,
                                const QString& filter, const Start& start) {
    const Act record = [workbench, &exports, start](const auto& path) {
      exports.record([&] { return start(workbench.session.job().device, path); });
    };
    addAction(*menu, name, text, {}, [=] {
      chooseFile(workbench, QString(text).remove('&').remove("…"), proposal, filter, record);
    });
  };
  const Start slides = [&tours](const auto& device, const auto& path) {
    return std::make_unique<SlideExporter>(tours.current().scenes, 1, device, path);
  };
  const auto animation = [workbench](bool ofBlocks) -> Start {
    return [workbench, ofBlocks](const auto& device, const auto& path) {
      TourScene scene = sceneOf(workbench);
      if (workbench.pages.showsSweep()) scene.viewSettings.views = ViewSettings().views;
      scene.blocks = ofBlocks ? workbench.pages.sweep().model().blocks() : std::vector<BlockSize>();
      return SlideExporter::animate(scene, {}, device, path);
    };
  };
  menu->addSeparator();
  addRecording("exportPdf", Header::tr("Tour as a &PDF…"), "tour.pdf", Header::tr("PDF (*.pdf)"), slides);
  addRecording("exportSlides", Header::tr("Tour as Numbered P&NG Slides…"), "slide.png",
               Header::tr("PNG (*.png)"), slides);
  menu->addSeparator();
  addRecording("exportBlocks", Header::tr("&Block Sizes as an Animation…"), "blocks.gif",
               Header::tr("GIF (*.gif)"), animation(true));
  addRecording("exportRuns", Header::tr("Run &After Run as an Animation…"), "runs.gif",
               Header::tr("GIF (*.gif)"), animation(false));
}

}  // namespace seamscope
