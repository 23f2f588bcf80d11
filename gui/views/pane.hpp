#pragma once

#include <QFrame>

#include "gui/views/image_view.hpp"

class QLabel;

namespace seamscope {

class Legend;

/// "Input", "Result", "Reference" or "Heatmap".
QString nameOf(View view);

/// A view under its title, with its legend.
class Pane : public QFrame {
  Q_OBJECT

 public:
  Pane(View view, Camera& camera);

  ImageView& imageView() const { return *image_; }

  /// `remark` says why the picture is out of date, and is empty when it is not.
  void present(const Frame& frame, const QString& remark);

 private:
  View view_;
  QLabel* title_;
  QLabel* detail_;
  ImageView* image_;
  QLabel* placeholder_;
  Legend* legend_;
};

}  // namespace seamscope
