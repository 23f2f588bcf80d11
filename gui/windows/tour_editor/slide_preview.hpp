#pragma once

#include <QWidget>

#include "gui/engine/scene_runner.hpp"
#include "gui/windows/presentation/slide_painter.hpp"

namespace seamscope {

/// Runs a scene, and shows its slide.
class SlidePreview : public QWidget {
  Q_OBJECT

 public:
  explicit SlidePreview(const std::string& device);

  /// A scene that differs from the last only in its words or its view keeps that one's run.
  void showScene(const TourScene& scene, int index, int count);
  /// Null while the scene is running.
  const SceneResult* result() const { return running_ ? nullptr : result_.get(); }

 signals:
  void finished();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  SceneRunner runner_;
  SlidePainter painter_;
  /// These four describe the slide on the screen, which stays while the next is running.
  TourScene scene_;
  std::shared_ptr<const SceneResult> result_;
  int index_ = 0;
  int count_ = 1;
  QImage slide_;
  bool running_ = false;
};

}  // namespace seamscope
