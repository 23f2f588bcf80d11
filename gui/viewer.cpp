#include "gui/viewer.hpp"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStatusBar>
#include <clocale>
#include <future>
#include <string>

#include "core/command/deliver.hpp"
#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/plan/guarded_buffer.hpp"
#include "core/report/json_report.hpp"
#include "gpu/devices.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/gl/texture.hpp"
#include "gui/engine/history_session.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/button_repaints.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/program/buffer_strip.hpp"
#include "gui/windows/presentation/presentation_command.hpp"
#include "gui/windows/workbench/exports.hpp"
#include "gui/windows/workbench/main_window.hpp"
#include "gui/windows/workbench/pages.hpp"
#include "gui/windows/workbench/tours.hpp"

// Outside the namespace, as Q_INIT_RESOURCE demands.
static void loadResources() {
  Q_INIT_RESOURCE(resources);
}

namespace seamscope {
namespace {

/// For `seamscope doctor`: tries OpenGL and interop, and reports in JSON. The application must exist.
std::string probeDisplay() {
  QJsonObject report{
      {"opengl", false}, {"interop", false}, {"interop_detail", "needs OpenGL"}, {"emulated", true}};
  try {
    OffscreenSurface surface;
    const SharedContext context(surface);
    report["opengl"] = true;
    report["opengl_detail"] = QString::fromStdString(context.description());

    Devices devices;
    Device& device = devices.open("auto");
    report["emulated"] = device.info().emulated;
    const GuardedBuffer buffer(device, {16, 16, 4});
    TexturePool().copyOf(device, buffer.view());
    report["interop"] = true;
    report["interop_detail"] = QString::fromStdString(device.info().name + " writes this display's textures");
  } catch (const Error& error) {
    report[report["opengl"].toBool() ? "interop_detail" : "opengl_detail"] = error.what();
  }
  return QJsonDocument(report).toJson().toStdString();
}

/// Qt aborts when it finds no display; this ends with a sentence and the usual status instead.
std::unique_ptr<QApplication> startApplication(char** argv) {
  static int argc = 1;  // the other arguments are not Qt's
  requestOpenGl();
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type != QtFatalMsg) return printMessage(message.toStdString());
    printMessage("The viewer cannot open a display; 'seamscope check' needs none.");
    std::_Exit(CouldNotRun);
  });
  auto application = std::make_unique<QApplication>(argc, argv);
  qInstallMessageHandler(nullptr);
  setUpApplication();
  return application;
}

void giveUp(const QString& message) {
  printMessage(message.toStdString());
  QApplication::exit(CouldNotRun);
}

/// Writes what the command line asks for, from the first job that finishes.
void deliver(const CommandLine& line, MainWindow& window) {
  if (!line.screenshot.empty()) window.statusBar()->clearMessage();  // it covers the device's name
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  emit window.findChild<Pages*>()->zoomChanged();  // the status bar may lag behind the camera
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  try {
    Outcome outcome = *window.session().outcome();
    const std::size_t notesShown = outcome.notes.size();
    savePictures(line, outcome);
    if (!line.screenshot.empty())
      outcome.addNotes(saveImage(line.screenshot, fromQImage(window.grab().toImage())));
    if (!line.report.empty()) saveBytes(line.report, window.exports().reportWriter(line.caption)());
    if (line.explained) outcome.explanation = window.inspection().explanation();
    if (line.countsMemory) outcome.memory = window.findChild<Pages*>()->memory().session().cost();
    if (line.json) printResult(jsonReport(outcome));
    for (const std::string& note : std::span(outcome.notes).subspan(notesShown)) printMessage(note);
    if (!line.screenshot.empty()) QApplication::exit(NoDefect);
  } catch (const std::exception&) {
    giveUp(currentErrorText());
  }
}

/// A scene may have a sweep, and pictures that are made after the verdict.
void deliverWhenStill(const CommandLine& line, MainWindow& window) {
  constexpr int panelsFollowWithin = 300;
  QTimer::singleShot(panelsFollowWithin, &window, [&] {
    const Session& session = window.session();
    const Gallery& gallery = window.findChild<Pages*>()->sweep().gallery();
    const bool busy = window.pictureFeed().isBusy() || window.events().isBusy() ||
                      window.history().isBusy() || window.findChild<Pages*>()->memory().session().isBusy() ||
                      !window.findChild<BufferStrip*>()->isUpToDate() ||
                      (gallery.isVisible() && !gallery.isUpToDate()) ||
                      (window.session().worker().isBusy() && !session.isLooping());
    if (session.state() == Session::State::Failed) return giveUp(session.failure());
    busy || session.outcome() == nullptr ? deliverWhenStill(line, window) : deliver(line, window);
  });
}

/// Throws where a QOpenGLWidget would crash.
void requireOpenGl() {
  OffscreenSurface surface;
  const SharedContext trial(surface);
}

/// Opens the presentation alone. The workbench is first seen when the speaker leaves it.
void startPresenting(const CommandLine& line, MainWindow& window) {
  Tours& tours = window.tours();
  const Tour tour = tourOf(line);
  if (!line.presentation.ownJob) tours.setTour(tour);
  line.presentation.ownJob
      ? tours.presentAlone(tour, line.presentation.autoplaySeconds)
      : tours.presentFrom(line.presentation.scene.value_or(1) - 1, line.presentation.autoplaySeconds);
  PresentationWindow* slides = tours.presentationWindow();
  if (slides == nullptr) throw Error("The presentation could not be opened.");
  if (line.screenshot.empty()) return;
  slides->remark("");
  QObject::connect(slides, &PresentationWindow::slideShown, slides, [&line, slides] {
    try {
      saveImage(line.screenshot, fromQImage(slides->grab().toImage()));
      const QString& failure = slides->presentation().result()->failure;
      failure.isEmpty() ? QApplication::exit(NoDefect) : giveUp(failure);
    } catch (const std::exception&) {
      giveUp(currentErrorText());
    }
  });
}

int showProgram(const CommandLine& line, MainWindow& window) {
  if (!line.screenshot.empty()) {
    QObject::connect(&window.events(), &EventSelection::failed, giveUp);
    QObject::connect(&window.program(), &ProgramSession::failed, giveUp);
    deliverWhenStill(line, window);
  }
  window.openProgram(line.program, toQString(line.image.string()));
  window.show();
  return QApplication::exec();
}

int showWindow(const CommandLine& line) {
  requireOpenGl();

  const bool exports = !line.presentation.slides.empty() || !line.presentation.animation.empty();
  if (line.isAboutProgram() && (exports || line.presentation.present))
    throw Error(
        "A capture opens in the window. To present it or make a slide of it, add one of its events to a "
        "tour.");
  if (exports) return runExport(line);
  MainWindow window(line.job, line.recipeFile);
  if (line.explained) window.explainPixel(*line.explained);
  if (line.countsMemory) {
    window.findChild<Pages*>()->setShowsMemory(true);
    // Asking for the counts is agreeing to run the capture's source.
    QObject::connect(&window.inspection(), &Inspection::outcomeChanged, &window,
                     [&window, file = line.image] {
                       const std::shared_ptr<const ProgramOutcome>& program = window.program().outcome();
                       if (program && program->recording.path == file) window.program().trust();
                     });
  }
  if (line.isAboutProgram()) return showProgram(line, window);
  if (line.presentation.present) {
    startPresenting(line, window);
    return QApplication::exec();
  }
  Session& session = window.session();
  // With nobody to read the window, or with files to write for this very image, a failure ends the program.
  const bool scripted = !line.screenshot.empty() || !line.output.empty() || !line.heatmap.empty() ||
                        !line.report.empty() || line.json;
  const bool fromTour = !line.presentation.tour.empty() || line.presentation.scene;
  QMetaObject::Connection firstOpen;
  QMetaObject::Connection firstJob;
  if (scripted) {
    firstOpen = QObject::connect(&window.opener(), &ImageOpener::failed, giveUp);
    QObject::connect(&window.opener(), &ImageOpener::rawFormatWanted, &window,
                     [&](const FileSources& /*sources*/, const UnknownFile& file) {
                       if (firstOpen) giveUp(file.whyNotRead);
                     });
    firstJob = QObject::connect(&session, &Session::stateChanged, [&] {
      if (session.state() == Session::State::Failed) giveUp(session.failure());
      if (session.state() != Session::State::Finished) return;
      QObject::disconnect(firstOpen);
      QObject::disconnect(firstJob);
      fromTour || line.explained || line.countsMemory ? deliverWhenStill(line, window)
                                                      : deliver(line, window);
    });
  }
  window.opener().setRawFormat(line.raw);
  window.opener().setAxes(line.axes);
  if (fromTour) {
    window.tours().setTour(tourOf(line));
    window.tours().goTo(line.presentation.scene.value_or(1) - 1);
  } else {
    if (line.image.empty() && !line.presentation.ownJob) window.invite();
    line.image.empty() ? window.opener().openSample() : window.opener().openFiles(filesOf(line));
  }
  window.show();
  return QApplication::exec();
}

}  // namespace

void setUpApplication() {
  loadResources();
  QApplication::setApplicationName("seamscope");
  QApplication::setDesktopFileName("seamscope");
  QApplication::setApplicationDisplayName("Seamscope");
  std::setlocale(LC_NUMERIC, "C");  // Qt takes the user's, in which a codec would misread "1.0"
  theme::apply();
  deferButtonRepaints();
  // A window that is still waiting to be deleted must join its threads while the application exists.
  qAddPostRoutine([] { QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); });
}

int runViewer(int argc, char** argv) {
  try {
    if (argc == 2 && argv[1] == std::string_view("--probe")) {
      const auto application = startApplication(argv);
      printResult(probeDisplay());
      return NoDefect;
    }
    const CommandLine line = parseCommandLine(argc, argv);
    if (line.command == Command::PrintedHelp) return NoDefect;
    if (line.command != Command::View && !line.program.view)
      throw Error("This is the viewer; subcommands belong to 'seamscope'.");
    std::unique_ptr<QApplication> application;  // before the thread, so that it outlives it
    // CUDA takes as long to start as Qt does, so they start together. The first job reports any error.
    const auto warmUp = std::async(std::launch::async, [&] { Devices().open(line.job.device); });
    application = startApplication(argv);
    return showWindow(line);
  } catch (const std::exception&) {
    printMessage(currentErrorMessage());
    return CouldNotRun;
  }
}

}  // namespace seamscope
