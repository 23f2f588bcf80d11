#pragma once

#include <QWidget>

#include "gui/display/frame.hpp"

namespace seamscope {

/// What a view's colours mean, in pixel units. Its accessible description says the same in words.
class Legend : public QWidget {
  Q_OBJECT

 public:
  Legend();

  void setPicture(const Picture& picture, bool judgesPart);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Tick {
    double position;
    QString label;
  };

  bool hasRamp() const { return range_->high > range_->low; }
  std::vector<Tick> ticks() const;
  QImage ramp() const;
  void paintRamp(QPainter& painter, const QRectF& row) const;
  void paintSwatches(QPainter& painter, const QRectF& row) const;

  Scale scale_ = Scale::Values;
  std::optional<DisplayRange> range_;
  bool judgesPart_ = false;
};

}  // namespace seamscope
