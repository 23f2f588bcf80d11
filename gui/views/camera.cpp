#include "gui/views/camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace seamscope {
namespace {

constexpr double closestZoom = 256;

}  // namespace

QPointF Camera::corner() const {
  const QPointF exact = viewCentre() - centre_ * zoom_;
  return {std::round(exact.x()), std::round(exact.y())};
}

void Camera::setImageSize(QSize size) {
  image_ = size;
  hasImage_ = true;
  fit();
}

void Camera::setViewSize(QSize size) {
  view_ = size.expandedTo({1, 1});
  if (fitted_) return fit();
  emit changed();
}

void Camera::fit() {
  zoom_ = fittingZoom();
  centre_ = QPointF(image_.width(), image_.height()) / 2;
  fitted_ = true;
  emit changed();
}

void Camera::zoomTo(double zoom, QPointF anchor) {
  const QPointF fromCentre = anchor - viewCentre();
  const QPointF anchored = centre_ + fromCentre / zoom_;
  zoom_ = std::clamp(zoom, std::min(fittingZoom() / 8, 1.0), closestZoom);
  moveTo(anchored - fromCentre / zoom_);
}

void Camera::pan(QPointF screenDistance) {
  moveTo(centre_ - screenDistance / zoom_);
}

double Camera::fittingZoom() const {
  return std::min({closestZoom, static_cast<double>(view_.width()) / image_.width(),
                   static_cast<double>(view_.height()) / image_.height()});
}

void Camera::moveTo(QPointF centre) {
  // Some of the image always stays in sight.
  const QPointF slack = 0.8 * viewCentre() / zoom_;
  centre_ = {std::clamp(centre.x(), -slack.x(), image_.width() + slack.x()),
             std::clamp(centre.y(), -slack.y(), image_.height() + slack.y())};
  fitted_ = false;
  emit changed();
}

}  // namespace seamscope
