#include "gui/stage/offscreen_view.hpp"

#include "core/support/error.hpp"
#include "gui/theme.hpp"

namespace seamscope {

QImage OffscreenView::draw(const ImageView::Content& content, const Placement& placement) {
  const QSize size = placement.target;
  context_.makeCurrent();
  if (!target_ || target_->size() != size)
    target_ = std::make_unique<QOpenGLFramebufferObject>(size, QOpenGLFramebufferObject::Depth);
  if (!target_->bind()) throw Error("OpenGL has no room to draw the picture.");
  gl().glViewport(0, 0, size.width(), size.height());
  content.draw(renderer_, placement);
  QImage picture(size, QImage::Format_RGB32);
  gl().glReadPixels(0, 0, size.width(), size.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, picture.bits());
  return std::move(picture).mirrored();
}

}  // namespace seamscope
