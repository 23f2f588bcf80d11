#pragma once

#include "gui/windows/presentation/canvas.hpp"
#include "gui/windows/presentation/slide_pictures.hpp"

namespace seamscope {

struct Slide {
  const TourScene& scene;
  const SceneResult& result;
  /// It counts from 0. The slide's number is not shown when `count` is 1.
  int index = 0;
  int count = 1;
};

/// A slide as pixels.
struct PaintedSlide {
  QImage image;
  std::vector<PictureSpot> spots;
};

/// Lays a slide out, in the current theme. For the interface thread.
class SlidePainter {
 public:
  /// `pixels` is the size of the painter's device.
  std::vector<PictureSpot> paint(QPainter& painter, QSize pixels, const Slide& slide);
  PaintedSlide paint(QSize pixels, const Slide& slide);

 private:
  void paintTitleSlide(const Canvas& canvas, const Slide& slide);
  std::vector<PictureSpot> paintBody(const Canvas& canvas, QRectF room, const Slide& slide);

  OffscreenView view_;
};

}  // namespace seamscope
