#include "gui/views/view_area.hpp"

namespace seamscope {
namespace {

constexpr int gap = 10;

}  // namespace

ViewArea::ViewArea() {
  setMinimumSize(480, 320);
  for (const View view : allViews) {
    auto* pane = panes_.at(static_cast<std::size_t>(view)) = new Pane(view, camera_);
    pane->setParent(this);
    ImageView* image = &pane->imageView();
    connect(image, &ImageView::doubleClicked, this, [this, view] { toggleSingle(view); });
    connect(image, &ImageView::failed, this, &ViewArea::failed, Qt::QueuedConnection);
    connect(image, &ImageView::resizedOnScreen, this, [this, view, image] {
      if (isShown(view)) camera_.setViewSize(image->size() * image->devicePixelRatio());
    });
  }
  shown_.set(static_cast<std::size_t>(View::Result)).set(static_cast<std::size_t>(View::Heatmap));
  shownBeforeSingle_ = shown_;
  setFocusProxy(&panes_[static_cast<std::size_t>(View::Result)]->imageView());
  arrange();
}

ViewArea::~ViewArea() {
  qDeleteAll(panes_);  // before the camera that they use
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

void ViewArea::showGrid(bool shown) {
  for (Pane* pane : panes_) pane->imageView().showGrid(shown);
}

void ViewArea::showAlpha(bool shown) {
  for (Pane* pane : panes_) pane->imageView().showAlpha(shown);
}

void ViewArea::expectFrames() {
  frameIsCurrent_ = false;
}

void ViewArea::showFrame(const Frame& frame) {
  const bool resized = frame.input.mask() != frame_.input.mask();
  frame_ = frame;
  frameIsCurrent_ = true;
  if (resized) {
    camera_.setImageSize({frame.input.width, frame.input.height});
    arrange();
  }
  refreshPanes();
}

void ViewArea::markOldPictures(const QString& remark) {
  if (std::exchange(oldPictureRemark_, remark) != remark) refreshPanes();
}

void ViewArea::refreshPanes() {
  for (const View view : allViews) {
    const bool current = frameIsCurrent_ && view <= frame_.newest;
    panes_.at(static_cast<std::size_t>(view))->present(frame_, current ? "" : oldPictureRemark_);
  }
}

void ViewArea::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
}

QSize ViewArea::paneSize(int columns) const {
  const int rows = (static_cast<int>(shown_.count()) + columns - 1) / columns;
  return {(width() + gap) / columns - gap, (height() + gap) / rows - gap};
}

int ViewArea::bestColumns() const {
  constexpr QSize titleAndLegend(22, 92);
  constexpr int narrowestPane = 300;  // for the legend
  const auto zoomWith = [&](int columns) {
    const QSizeF room = paneSize(columns) - titleAndLegend;
    return std::min(room.width() / std::max(frame_.input.width, 1),
                    room.height() / std::max(frame_.input.height, 1));
  };
  int best = 1;
  for (int columns = 2; columns <= static_cast<int>(shown_.count()); ++columns) {
    const bool usable = columns == 2 || paneSize(columns).width() >= narrowestPane;
    if (usable && zoomWith(columns) > zoomWith(best)) best = columns;
  }
  return best;
}

void ViewArea::arrange() {
  // By hand, since a grid layout gives spare pixels to some cells, and linked views must be the same size.
  const int columns = bestColumns();
  const QSize size = paneSize(columns);
  int place = 0;
  for (std::size_t index = 0; index < panes_.size(); ++index) {
    if (shown_[index]) {
      const QPoint corner(place % columns * (size.width() + gap), place / columns * (size.height() + gap));
      panes_[index]->setGeometry({corner, size});
      ++place;
    }
    panes_[index]->setVisible(shown_[index]);
  }
  emit arrangementChanged();
}

}  // namespace seamscope
