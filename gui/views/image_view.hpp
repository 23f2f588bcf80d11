#pragma once

#include <QOpenGLWidget>

#include "gui/display/frame.hpp"
#include "gui/views/camera.hpp"

namespace seamscope {

class Shader;

/// Draws one picture through the shared camera, and moves the camera with the mouse and the arrow keys.
class ImageView : public QOpenGLWidget {
  Q_OBJECT

 public:
  ImageView(View view, Camera& camera);
  ~ImageView() override;

  /// A picture that is out of date is dimmed.
  void setPicture(const Picture& picture, bool outOfDate);
  void showGrid(bool shown);
  void showAlpha(bool shown);

 signals:
  void doubleClicked();
  void resizedOnScreen();
  void failed(const QString& message);

 protected:
  void initializeGL() override;
  void resizeGL(int width, int height) override;
  void paintGL() override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void setPictureUniforms();
  void setHeatmapUniforms();
  void releaseGl();

  View view_;
  Camera& camera_;
  Picture picture_;
  bool outOfDate_ = false;
  bool grid_ = false;
  bool alpha_ = false;
  QPointF lastPointer_;
  std::unique_ptr<Shader> shader_;
  std::unique_ptr<Texture> ramp_;
};

}  // namespace seamscope
