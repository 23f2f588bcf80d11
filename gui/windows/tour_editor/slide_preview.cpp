#include "gui/windows/tour_editor/slide_preview.hpp"

#include <QEvent>

#include "gui/model/tour/caption.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

/// The same for scenes that run the same thing.
std::string workOf(TourScene scene) {
  scene.caption = scene.emulatedCaption = scene.text = "";
  scene.title.reset();
  scene.marks = {};
  scene.viewSettings = {};
  return sceneText(scene, "/");
}

}  // namespace

SlidePreview::SlidePreview(const std::string& device) : runner_(device) {
  setObjectName("slidePreview");
  setMinimumSize(384, 216);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void SlidePreview::showScene(const TourScene& scene, int index, int count) {
  TourScene next = scene;
  const bool sameWork = result_ && result_->hasOutcome() && workOf(scene) == workOf(scene_);
  if (sameWork && !scene.program) next.image.open = result_->document;
  if (sameWork && !scene.program && !scene.isSeries())
    next.outcome = std::make_shared<const Outcome>(result_->outcome());
  running_ = true;
  runner_.run(next, nullptr, [this, scene, index, count](std::shared_ptr<const SceneResult> result) {
    std::tie(scene_, index_, count_) = std::tie(scene, index, count);
    result_ = std::move(result);
    running_ = false;
    slide_ = {};
    setAccessibleName(captionOf(scene_, *result_));
    setAccessibleDescription(result_->failure);
    update();
    emit finished();
  });
  if (!sameWork) update();
}

void SlidePreview::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) slide_ = {};
}

void SlidePreview::paintEvent(QPaintEvent* /*event*/) {
  QRect frame({}, QSize(16, 9).scaled(size() - QSize(2, 2), Qt::KeepAspectRatio));
  frame.moveTopLeft({(width() - frame.width()) / 2, 1});
  // It is painted at full size and then scaled, so that it has the same part of each picture as on stage.
  if (result_ && slide_.isNull())
    slide_ = painter_.paint({1920, 1080}, {scene_, *result_, index_, count_}).image;
  QPainter painter(this);
  painter.fillRect(frame.adjusted(-1, -1, 1, 1), theme::colour("edge"));
  painter.fillRect(frame, theme::colour("window"));
  painter.setOpacity(running_ ? 0.25 : 1);
  if (!slide_.isNull())
    painter.drawImage(frame, slide_.scaled(frame.size() * devicePixelRatio(), Qt::IgnoreAspectRatio,
                                           Qt::SmoothTransformation));
  painter.setOpacity(1);
  painter.setPen(theme::colour("text"));
  if (running_) painter.drawText(frame, Qt::AlignCenter, tr("Running the scene…"));
}

}  // namespace seamscope
