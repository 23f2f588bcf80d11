#pragma once

#include <QImage>
#include <QOpenGLFramebufferObject>
#include "gui/display/opengl.hpp"
#include "gui/views/image_view.hpp"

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

}  // namespace seamscope
