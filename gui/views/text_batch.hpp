#pragma once

#include <QMap>
#include <QPainter>
#include <QRawFont>

namespace seamscope {

/// Hundreds of numbers, drawn in one call for each colour. drawText() would lay out and send each by itself.
class TextBatch {
 public:
  explicit TextBatch(const QFont& font) : font_(QRawFont::fromFont(font)) {}

  /// Its lines are centred, and so is the whole.
  void add(const QString& text, QPointF centre, const QColor& colour);
  void draw(QPainter& painter) const;

 private:
  struct Run {
    QList<quint32> glyphs;
    QList<QPointF> places;
  };

  QRawFont font_;
  QMap<QRgb, Run> runs_;
};

}  // namespace seamscope
