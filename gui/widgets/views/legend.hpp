#pragma once

#include <QWidget>

#include "gui/model/picture_set.hpp"

namespace seamscope {

/// What a view's colours mean, in pixel units. Its accessible description says the same in words.
class Legend : public QWidget {
  Q_OBJECT

 public:
  Legend();

  void setPicture(const Picture& picture, bool judgesPart);
  /// Whether a heatmap shows what an event changed, and not errors.
  void setShowsChange(bool change);
  /// Otherwise rounding has the colour of equal pixels.
  void setShowsRounding(bool rounding);
  /// How many levels the map of risk over the picture has: 0 for no map, 1, or 2 if it tells a race between
  /// blocks from one within a block.
  void setRiskLevels(int levels);
  /// Paints at the widget's size, in the painter's font.
  void paint(QPainter& painter) const;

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
  QStringList riskLabels() const;
  void paintRisk(QPainter& painter, const QRectF& row) const;
  void describe();

  Scale scale_ = Scale::Values;
  std::optional<DisplayRange> range_;
  bool judgesPart_ = false;
  bool showsChange_ = false;
  std::optional<bool> showsRounding_;
  int riskLevels_ = 0;
};

}  // namespace seamscope
