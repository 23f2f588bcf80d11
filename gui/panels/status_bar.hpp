#pragma once

#include <QStatusBar>

#include "gui/labels.hpp"
#include "gui/session.hpp"
#include "gui/views/camera.hpp"

class QProgressBar;

namespace seamscope {

/// Which device ran, how its result reached the screen, the kernel's time, and a long job's progress.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(Session& session, const Camera& camera);

 private:
  void showRoute(const Frame& frame);
  void showState();
  void showProgress();

  Session& session_;
  QLabel* device_;
  ElidedLabel* route_;
  QWidget* activity_;
  QLabel* stage_;
  QProgressBar* bar_;
  QLabel* time_;
  QTimer poll_;
};

}  // namespace seamscope
