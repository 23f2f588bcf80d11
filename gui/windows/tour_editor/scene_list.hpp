#pragma once

#include <QListWidget>

#include "gui/model/tour/tour.hpp"

namespace seamscope {

/// A tour's scenes, each with its number, its heading and what it runs. Dragging one asks for a move.
class SceneList : public QListWidget {
  Q_OBJECT

 public:
  SceneList();

  /// It emits no signal.
  void showScenes(const Tour& tour, int chosen);

 signals:
  void moveWanted(int from, int to);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Set while the button is down on a scene.
  std::optional<QPoint> pressedAt_;
  /// Set once that has become a drag: the row above which the scene would go.
  std::optional<int> dropRow_;
};

}  // namespace seamscope
