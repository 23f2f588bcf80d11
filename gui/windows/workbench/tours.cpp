#include "gui/windows/workbench/tours.hpp"

#include <fmt/format.h>
#include <QMainWindow>
#include <QScreen>
#include "core/support/text.hpp"
#include "gui/engine/background.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/settings.hpp"
#include "gui/model/tour/built_in_tour.hpp"
#include "gui/model/tour/caption.hpp"
#include "gui/model/tour/tour_saving.hpp"

namespace seamscope {
namespace {

/// The scene itself, or for a slide of text the next that has a picture, or else the last before it.
const TourScene* nearestPicture(const Tour& tour, int index) {
  const auto here = tour.scenes.begin() + index;
  const auto after = std::find_if_not(here, tour.scenes.end(), std::mem_fn(&TourScene::textOnly));
  if (after != tour.scenes.end()) return &*after;
  const auto before =
      std::find_if_not(std::reverse_iterator(here), tour.scenes.rend(), std::mem_fn(&TourScene::textOnly));
  return before != tour.scenes.rend() ? &*before : nullptr;
}

}  // namespace

void Tours::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception&) {
    emit failed(currentErrorText());
  }
}

const Tour& Tours::current() {
  tour_ = loadTour(tour_.path);
  if (place_ >= std::ssize(tour_.scenes)) place_.reset();
  return tour_;
}

QStringList Tours::headings() {
  QStringList all;
  attempt([&] {
    for (const TourScene& scene : current().scenes) all << headingOf(scene);
  });
  return all;
}

void Tours::setTour(Tour tour) {
  if (tour.path != tour_.path) closeEditor();
  tour_ = std::move(tour);
  place_.reset();
  emit changed();
}

void Tours::open(const std::filesystem::path& path) {
  attempt([&] {
    setTour(loadTour(path));
    if (!path.empty()) addRecentFile(QString::fromStdString(tour_.path));
    goTo(0);
  });
}

void Tours::goTo(int index) {
  const int request = ++newestRequest_;
  const TourScene* pictured = nearestPicture(tour_, index);
  const TourScene scene = pictured != nullptr ? *pictured : tour_.scenes.at(index);
  const QString name = tr("Scene %1 of %2").arg(index + 1).arg(tour_.scenes.size());
  place_ = index;
  placedJob_.clear();
  emit changed();
  inBackground(
      *this, [image = scene.image] { return documentOf(image); },
      [this, request, scene, name](const Document& document) {
        if (request != newestRequest_) return;
        TourScene loaded = scene;
        loaded.image.open = document;
        emit said(tr("%1. F11 presents it.").arg(name));
        attempt([&] { restore(loaded); });
      },
      [this, request, name](const QString& message) {
        if (request == newestRequest_) emit failed(QString("%1: %2").arg(name, message));
      });
}

void Tours::restore(const TourScene& scene) {
  if (scene.textOnly && workbench_.session.document().image.empty()) {
    // The window would be empty, so it gets the sample.
    if (restoreScene(workbench_, {})) placedJob_ = jobText();
  } else if (scene.textOnly || restoreScene(workbench_, scene)) {
    placedJob_ = jobText();
  }
}

std::string Tours::jobText() const {
  if (workbench_.program.isOpen()) return "program " + workbench_.program.name().toStdString();
  TourScene scene = sceneOf(workbench_);
  scene.viewSettings = {};
  return fmt::format("{}{}", sceneText(scene, "/"), fmt::ptr(scene.image.open.image.data()));
}

void Tours::addView(const std::filesystem::path& path, const QString& caption) {
  attempt([&] {
    TourScene scene = sceneOf(workbench_);
    scene.caption = asCaption(caption);
    setTour(addToTour(path, scene, workbench_.session.kernel().files));
    if (editor_) editor_->reload();
    place_ = static_cast<int>(tour_.scenes.size()) - 1;
    placedJob_ = jobText();
    addRecentFile(QString::fromStdString(tour_.path));
    emit changed();
    emit said(tr("Added scene %1 to %2.").arg(tour_.scenes.size()).arg(path.c_str()));
  });
}

void Tours::saveState(const std::filesystem::path& path) {
  attempt([&] {
    const TourScene scene = sceneOf(workbench_);
    const bool isTemporary =
        recipeIn(scene.job) != nullptr && isFileOfBuiltInTour(recipeIn(scene.job)->source);
    saveWorkingState(path,
                     isTemporary ? withFilesBeside(path, scene, workbench_.session.kernel().files) : scene);
    addRecentFile(QString::fromStdString(absolute(path)));
    emit said(tr("Saved %1.").arg(path.c_str()));
  });
}

void Tours::startNew(const std::filesystem::path& path) {
  attempt([&] {
    closeEditor();
    saveNewTour(path);
    setTour(loadTour(path));
    edit();
  });
}

void Tours::copyBuiltIn(const std::filesystem::path& path) {
  attempt([&] {
    copyBuiltInTour(path);
    setTour(loadTour(path));
    edit();
  });
}

void Tours::edit() {
  attempt([&] {
    if (!editor_) {
      const auto view = [this](const std::filesystem::path& tour) {
        return withFilesBeside(tour, sceneOf(workbench_), workbench_.session.kernel().files);
      };
      editor_ = std::make_unique<TourEditor>(tour_.path, workbench_.session.job().device, view,
                                             &workbench_.docks.window);
      editor_->choose(place_.value_or(0));
      connect(editor_.get(), &QDialog::finished, this, &Tours::closeEditor);
      connect(editor_.get(), &TourEditor::presentWanted, this, [this](int index) { presentFrom(index); });
      connect(editor_.get(), &TourEditor::sceneWanted, this, [this](int index) {
        attempt([&] {
          if (index < std::ssize(current().scenes)) goTo(index);
          workbench_.docks.window.activateWindow();
        });
      });
      connect(editor_.get(), &TourEditor::scenesMoved, this, [this] { place_.reset(); });
      addRecentFile(QString::fromStdString(tour_.path));
    }
    editor_->show();
    editor_->raise();
    editor_->activateWindow();
  });
}

void Tours::closeEditor() {
  if (!editor_) return;
  editor_->hide();
  deleteLaterOrWith(*this, std::move(editor_));
}

void Tours::present() {
  attempt([&] {
    Tour tour = current();
    const bool isEmpty = workbench_.program.isOpen() ? !workbench_.events.buffer()
                                                     : workbench_.session.document().image.empty();
    const std::optional<SceneProgram>& placed = tour.scenes.at(place_.value_or(0)).program;
    const bool atOtherEvent =
        placed && placed->place.event && placed->place.event != workbench_.events.index();
    if (isEmpty || (place_ && placedJob_ == jobText() && !atOtherEvent))
      return presentFrom(place_.value_or(0));
    const int index = place_.value_or(-1) + 1;
    tour.scenes.insert(tour.scenes.begin() + index, sceneOf(workbench_));
    openPresentation(tour, index, 0);
    workbenchSlide_ = index;
  });
}

void Tours::presentFrom(int index, double autoplaySeconds) {
  attempt([&] {
    const Tour& tour = current();
    openPresentation(tour, std::min(index, static_cast<int>(tour.scenes.size()) - 1), autoplaySeconds);
  });
}

void Tours::presentAlone(const Tour& single, double autoplaySeconds) {
  openPresentation(single, 0, autoplaySeconds);
  workbenchSlide_ = 0;
}

void Tours::openPresentation(Tour tour, int index, double autoplaySeconds) {
  ++newestRequest_;
  workbenchSlide_.reset();
  workbench_.session.setLooping(false);  // the presentation needs the device now
  presentationWindow_ = std::make_unique<PresentationWindow>(
      std::move(tour), index, workbench_.session.job().device, autoplaySeconds);
  connect(presentationWindow_.get(), &PresentationWindow::leaving, this, &Tours::leavePresentation);
  QScreen* screen = workbench_.docks.window.screen();
  presentationWindow_->setScreen(screen);
  presentationWindow_->setGeometry(screen->geometry());
  presentationWindow_->showFullScreen();
  presentationWindow_->activateWindow();
  if (autoplaySeconds == 0)
    presentationWindow_->remark(tr("→ next scene    ·    ? lists the keys    ·    Esc goes back"));
}

void Tours::closePresentation() {
  if (!presentationWindow_) return;
  presentationWindow_->hide();
  deleteLaterOrWith(*this, std::move(presentationWindow_));
}

void Tours::leavePresentation() {
  if (!presentationWindow_) return;
  const Presentation& presentation = presentationWindow_->presentation();
  TourScene scene = presentation.scene();
  const std::shared_ptr<const SceneResult> result = presentation.result();
  const bool atWorkbenchSlide = workbenchSlide_ == presentation.index();
  const bool untouched =
      atWorkbenchSlide && presentation.isAsWritten() && !workbench_.session.document().image.empty();
  if (!atWorkbenchSlide)
    place_ = presentation.index() - (workbenchSlide_ && *workbenchSlide_ < presentation.index());
  workbench_.docks.window.show();
  workbench_.docks.window.activateWindow();
  closePresentation();
  emit changed();
  if (untouched) return workbench_.session.setLooping(scene.viewSettings.loop);
  if (result && result->buffer() != nullptr) {
    scene.program->outcome = result->buffer()->program;
  } else if (result && result->hasOutcome()) {
    scene.image.open = result->document;
    scene.outcome = std::make_shared<const Outcome>(result->outcome());
  } else if (result && scene.job.abilities().editable) {
    scene.viewSettings.code = true;  // where it can be mended
  }
  attempt([&] { restore(scene); });
  if (atWorkbenchSlide) placedJob_.clear();
}

}  // namespace seamscope
