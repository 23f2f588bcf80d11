#include "gui/views/text_batch.hpp"

#include <QGlyphRun>
#include <cmath>
#include <numeric>

namespace seamscope {

void TextBatch::add(const QString& text, QPointF centre, const QColor& colour) {
  Run& run = runs_[colour.rgb()];
  const QStringList lines = text.split('\n', Qt::SkipEmptyParts);
  const double lineHeight = std::round(1.2 * font_.pixelSize());
  double baseline = std::round(
      centre.y() + (font_.pixelSize() * 0.72 - lineHeight * static_cast<double>(lines.size() - 1)) / 2);
  for (const QString& line : lines) {
    const QList<quint32> glyphs = font_.glyphIndexesForString(line);
    const QList<QPointF> advances = font_.advancesForGlyphIndexes(glyphs);
    QPointF place(std::round(centre.x() - std::reduce(advances.begin(), advances.end()).x() / 2), baseline);
    for (const QPointF advance : advances) run.places << std::exchange(place, place + advance);
    run.glyphs << glyphs;
    baseline += lineHeight;
  }
}

void TextBatch::draw(QPainter& painter) const {
  for (auto run = runs_.begin(); run != runs_.end(); ++run) {
    if (run->glyphs.isEmpty()) continue;
    QGlyphRun glyphs;
    glyphs.setRawFont(font_);
    glyphs.setGlyphIndexes(run->glyphs);
    glyphs.setPositions(run->places);
    painter.setPen(QColor(run.key()));
    painter.drawGlyphRun({}, glyphs);
  }
}

}  // namespace seamscope
