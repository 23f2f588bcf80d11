#include "gui/views/image_view.hpp"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>
#include <cmath>

#include "gui/display/opengl.hpp"
#include "gui/display/shader.hpp"
#include "gui/theme.hpp"

namespace seamscope {
namespace {

QVector3D toVector(const QColor& colour) {
  return {colour.redF(), colour.greenF(), colour.blueF()};
}

QVector2D toVector(double x, double y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

ImageView::ImageView(View view, Camera& camera) : view_(view), camera_(camera) {
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::OpenHandCursor);
  connect(&camera, &Camera::changed, this, qOverload<>(&QWidget::update));
}

ImageView::~ImageView() {
  if (context() != nullptr) context()->disconnect(this);
  releaseGl();
}

void ImageView::setPicture(const Picture& picture, bool outOfDate) {
  if (picture == picture_ && outOfDate == outOfDate_) return;
  picture_ = picture;
  outOfDate_ = outOfDate;
  update();
}

void ImageView::showGrid(bool shown) {
  grid_ = shown;
  update();
}

void ImageView::showAlpha(bool shown) {
  alpha_ = shown;
  update();
}

void ImageView::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &ImageView::releaseGl);
  try {
    if (view_ == View::Heatmap) {
      ramp_ = std::make_unique<Texture>(heatRamp().layout());
      ramp_->upload(heatRamp());
    }
    shader_ = std::make_unique<Shader>(QStringList{"view.glsl", ramp_ ? "heatmap.frag" : "picture.frag"});
  } catch (const Error& error) {
    emit failed(error.what());
  }
}

void ImageView::releaseGl() {
  makeCurrent();
  shader_.reset();
  if (ramp_) std::exchange(ramp_, nullptr)->destroy();
  doneCurrent();
}

void ImageView::resizeGL(int /*width*/, int /*height*/) {
  emit resizedOnScreen();
}

void ImageView::paintGL() {
  const QColor backdrop = theme::viewBackdrop;
  gl().glClearColor(backdrop.redF(), backdrop.greenF(), backdrop.blueF(), 1);
  gl().glClear(GL_COLOR_BUFFER_BIT);
  if (!shader_ || !picture_.texture) return;

  shader_->bind();
  shader_->setTexture("image", 0, picture_.texture->id());
  shader_->setUniformValue("corner", camera_.corner());
  shader_->setUniformValue("zoom", static_cast<float>(camera_.zoom()));
  shader_->setUniformValue("screenHeight", static_cast<float>((size() * devicePixelRatio()).height()));
  shader_->setUniformValue("block",
                           grid_ ? toVector(picture_.block.width, picture_.block.height) : QVector2D());
  shader_->setUniformValue("brightness", outOfDate_ ? 0.35F : 1.0F);
  shader_->setUniformValue("backdrop", toVector(backdrop));
  shader_->setUniformValue("nonFiniteColour", toVector(theme::colourOf(nonFiniteColour)));
  if (view_ == View::Heatmap) {
    setHeatmapUniforms();
  } else {
    setPictureUniforms();
  }
  shader_->draw();
  picture_.texture->markDrawn();
}

void ImageView::setPictureUniforms() {
  const double unit = picture_.texture->unit();
  shader_->setUniformValue("channels", picture_.texture->layout().channels);
  shader_->setUniformValue("range", toVector(picture_.range.low / unit, picture_.range.high / unit));
  shader_->setUniformValue("showAlpha", alpha_);
}

void ImageView::setHeatmapUniforms() {
  shader_->setTexture("ramp", 1, ramp_->id());
  shader_->setUniformValue("topLevel", picture_.texture->topLevel());
  shader_->setUniformValue("scale", toVector(picture_.range.low, picture_.range.high));
  shader_->setUniformValue("matchColour", toVector(theme::colourOf(matchColour)));
  shader_->setUniformValue("roundingColour", toVector(theme::colourOf(roundingColour)));
  shader_->setUniformValue("unwrittenColour", toVector(theme::colourOf(unwrittenColour)));
}

void ImageView::wheelEvent(QWheelEvent* event) {
  constexpr double angleToDouble = 3 * 120;  // three clicks
  camera_.zoomTo(camera_.zoom() * std::exp2(event->angleDelta().y() / angleToDouble),
                 event->position() * devicePixelRatio());
}

void ImageView::mousePressEvent(QMouseEvent* event) {
  lastPointer_ = event->position();
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) return;
  camera_.pan((event->position() - std::exchange(lastPointer_, event->position())) * devicePixelRatio());
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* event) {
  lastPointer_ = event->position();
  emit doubleClicked();
}

void ImageView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPointF direction((key == Qt::Key_Left) - (key == Qt::Key_Right),
                          (key == Qt::Key_Up) - (key == Qt::Key_Down));
  if (direction.isNull()) return QOpenGLWidget::keyPressEvent(event);
  camera_.pan(direction * 48 * devicePixelRatio());
}

}  // namespace seamscope
