#pragma once

#include <QTimer>
#include <map>
#include "gui/stage/crew.hpp"

namespace seamscope {

/// A tour under way: the current scene as the presenter has changed it, and the takes around it.
class Show : public QObject {
  Q_OBJECT

 public:
  /// One that `wraps` starts again after its last scene.
  Show(Tour tour, int index, const std::string& device, bool wraps);

  const Tour& tour() const { return tour_; }
  int count() const { return static_cast<int>(tour_.scenes.size()); }
  int index() const { return index_; }
  /// Unset past either end.
  std::optional<int> neighbour(int distance) const;

  const TourScene& scene() const { return scene_; }
  /// Whether the scene is still the tour's own, and the take its first.
  bool isAsWritten() const { return !reframed_ && !edited_; }
  /// Null while it is being made.
  const std::shared_ptr<const Take>& take() const { return take_; }
  /// Of a scene as it is written; null unless it has been prepared.
  std::shared_ptr<const Take> prepared(int index) const;
  const Progress* progress() const { return crew_.progress(); }

  void goTo(int index);
  // These two last until the next step.
  void reframe(const std::function<void(Framing&)>& change);
  void edit(const std::function<void(TourScene&)>& change);

 signals:
  /// The scene or its take.
  void changed();
  void preparedAhead();

 private:
  void schedule();
  void prepare(int index);
  void shootCurrent(const std::shared_ptr<const Take>& earlier);
  void adopt(std::shared_ptr<const Take> take);

  Tour tour_;
  bool wraps_;
  int index_ = 0;
  TourScene scene_;
  bool reframed_ = false;
  bool edited_ = false;
  /// Before the takes, whose textures are its own.
  Crew crew_;
  std::shared_ptr<const Take> take_;
  std::map<int, std::shared_ptr<const Take>> prepared_;
  /// What the crew is preparing; unset when it is at work on an edit or a loop.
  std::optional<int> preparing_;
  /// Between a loop's runs.
  QTimer pause_;
};

}  // namespace seamscope
