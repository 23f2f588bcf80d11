#pragma once

#include <QListWidget>

#include "gui/model/tour/tour.hpp"

namespace seamscope {

/// A tour's scenes, each with its number, its heading and what it runs. It asks for a move, and makes none.
class SceneList : public QListWidget {
  Q_OBJECT

 public:
  SceneList();

  /// It emits no signal.
  void showScenes(const Tour& tour, int chosen);

 signals:
  void moveWanted(int from, int to);

 protected:
  void dropEvent(QDropEvent* event) override;
};

}  // namespace seamscope
