#include "gui/widgets/views/view_area.hpp"

#include "gui/widgets/views/overlay.hpp"
#include "gui/widgets/views/tiling.hpp"

namespace seamscope {

ViewArea::ViewArea(Inspection& inspection)
    : inspection_(inspection), margins_(inspection, Surveyor::Extent::ErrorsOfImage) {
  setMinimumSize(480, 200);
  for (const View view : allViews) {
    panes_.at(static_cast<std::size_t>(view)) = new Pane(view, camera_, inspection, margins_);
    pane(view).setParent(this);
    ImageView* image = &pane(view).imageView();
    connect(image, &ImageView::doubleClicked, this, [this, view] { toggleSingle(view); });
    connect(image, &ImageView::failed, this, &ViewArea::failed, Qt::QueuedConnection);
    connect(image, &ImageView::resizedOnScreen, this, &ViewArea::measureViews);
  }
  connect(&inspection, &Inspection::lookChanged, this, &ViewArea::followLook);
  connect(&inspection, &Inspection::outcomeChanged, this, &ViewArea::refreshPanes);
  followFindings();
  connect(&inspection, &Inspection::revealWanted, this, [this](Pixel pixel, bool closely) {
    constexpr double readableZoom = 48;
    const QPointF centre(pixel.x + 0.5, pixel.y + 0.5);
    if (!closely) return camera_.reveal(centre);
    camera_.zoomTo(std::max(camera_.zoom(), readableZoom * devicePixelRatio()));
    camera_.centreOn(centre);
  });
  shown_.set(static_cast<std::size_t>(View::Result)).set(static_cast<std::size_t>(View::Heatmap));
  shownBeforeSingle_ = shown_;
  arrange();
}

ViewArea::~ViewArea() {
  qDeleteAll(panes_);  // before the camera that they use
}

QWidget& ViewArea::firstView() const {
  return pane(*std::ranges::find_if(allViews, [this](View view) { return isShown(view); })).imageView();
}

void ViewArea::setShown(View view, bool shown) {
  if (shown || shown_.count() > 1) shown_[static_cast<std::size_t>(view)] = shown;
  arrange();
}

void ViewArea::toggleSingle(View view) {
  if (shown_.count() == 1) {
    shown_ = shownBeforeSingle_;
  } else {
    shownBeforeSingle_ = shown_;
    shown_.reset().set(static_cast<std::size_t>(view));
  }
  arrange();
}

void ViewArea::showPictures(const PictureSet& pictures) {
  const bool resized = pictures.input.mask() != pictures_.input.mask() ||
                       pictures.resultLayout().mask() != pictures_.resultLayout().mask();
  pictures_ = pictures;
  if (resized) {
    camera_.setImageSize(sizeOf(pictures.resultLayout()), sizeOf(pictures.input));
    arrange();
  }
  refreshPanes();
}

void ViewArea::markOldPictures(const QString& remark, bool hidden) {
  if (oldPictureRemark_ == remark && hidesOldPictures_ == hidden) return;
  oldPictureRemark_ = remark;
  hidesOldPictures_ = hidden;
  refreshPanes();
}

void ViewArea::followFindings() {
  const FindingSelection* findingSelection = &inspection_.findingSelection();
  const auto bringMap = [this, findingSelection] {
    if (findingSelection->mapped() != nullptr) setShown(View::Result, true);
    emit viewWanted();
  };
  connect(findingSelection, &FindingSelection::mapWanted, this, bringMap);
  connect(findingSelection, &FindingSelection::chose, this, [this, findingSelection, bringMap] {
    bringMap();
    if (const std::optional<Region> region = findingSelection->closeUp()) return camera_.closeIn(*region);
    if (camera_.isClosedIn()) camera_.fit();
  });
  connect(findingSelection, &FindingSelection::dismissed, this, [this] {
    if (camera_.isClosedIn()) camera_.fit();
  });
}

void ViewArea::followLook() {
  const Look& look = inspection_.look();
  const Look before = std::exchange(lastLook_, look);
  // A tool that is turned on brings its view with it.
  const bool compares = (look.wipe && !before.wipe) || (look.flipped && !before.flipped);
  if (compares || (look.margins && !before.margins)) {
    setShown(compares ? View::Result : View::Heatmap, true);
    emit viewWanted();
  }
  if (look.margins != before.margins) measureViews();
  margins_.setWanted(look.margins);
  refreshPanes();
}

void ViewArea::refreshPanes() {
  for (const View view : allViews) {
    const bool current =
        std::min(view, View::Heatmap) <= pictures_.newest && (view != View::Changes || inspection_.outcome());
    PictureSet shown = pictures_;
    if (!current && hidesOldPictures_) shown.byView = {};
    pane(view).showPictures(shown, current ? "" : oldPictureRemark_);
  }
}

void ViewArea::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
}

void ViewArea::measureViews() {
  const auto* resized = qobject_cast<QWidget*>(sender());
  const QWidget& view = resized != nullptr && resized->isVisible() ? *resized : firstView();
  const int margin = inspection_.look().margins ? Overlay::marginSize : 0;
  camera_.setViewSize((view.size() - QSize(margin, margin)) * view.devicePixelRatio());
}

void ViewArea::arrange() {
  constexpr CardShape titleAndLegend{{22, 92}, 300};
  QList<QWidget*> cards;
  for (const View view : allViews) {
    if (isShown(view)) cards << &pane(view);
  }
  tileEqually(cards, size(), sizeOf(pictures_.resultLayout()), titleAndLegend);

  const bool hadFocus = isAncestorOf(focusWidget()) && focusWidget()->hasFocus();
  for (const View view : allViews) pane(view).setVisible(isShown(view));

  if (hadFocus && !(isAncestorOf(focusWidget()) && focusWidget()->hasFocus())) firstView().setFocus();
  emit arrangementChanged();
}

}  // namespace seamscope
