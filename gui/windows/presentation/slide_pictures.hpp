#pragma once

#include <QImage>
#include <QOpenGLFramebufferObject>

#include "gui/engine/gl/opengl.hpp"
#include "gui/model/tour/scene_result.hpp"
#include "gui/widgets/views/image_view.hpp"
#include "gui/windows/presentation/canvas.hpp"

namespace seamscope {

/// Draws what an ImageView would, into an image, so that a screen, a PDF and a GIF can have the same slide.
/// For the interface thread.
class OffscreenView {
 public:
  ~OffscreenView() { context_.makeCurrent(); }

  /// Throws Error.
  QImage draw(const ImageView::Content& content, const Placement& placement);

 private:
  OffscreenSurface surface_;
  SharedContext context_{surface_};
  PictureRenderer renderer_;
  std::unique_ptr<QOpenGLFramebufferObject> target_;
};

/// Where a slide has a picture, in the target's pixels.
struct PictureSpot {
  QRect box;
  /// The part of the image that is in it.
  QRectF seen;
};

/// The views of a job, or one view of each of a series, as large as `room` allows.
std::vector<PictureSpot> paintPictures(const Canvas& canvas, const QRectF& room,
                                       const ViewSettings& viewSettings, const SceneResult& result,
                                       OffscreenView& view);

/// Fills the box with the last of the views, and cuts off what does not fit.
void paintCover(const Canvas& canvas, const QRectF& box, const ViewSettings& viewSettings,
                const SceneResult& result, OffscreenView& view);

inline constexpr double cardTitleHeight = 44;

/// The line above a picture or any other part. The detail is left out where it has no room.
void paintCardTitle(const Canvas& canvas, const QRectF& row, const QString& title, const QString& detail);

}  // namespace seamscope
