// The overlay's bars of mean error by row and column.
#include <QtMath>
#include <cmath>

#include "gui/inspect/readout.hpp"
#include "gui/theme.hpp"
#include "gui/views/overlay.hpp"

namespace seamscope {

void Overlay::drawMargins(const ErrorSurvey& survey, const Region& image) {
  const QRectF surveyed = placeOf(survey.region);
  // Beside the image, or at the view's edge where the image reaches that far.
  const QSizeF room = (size_ - QSizeF(marginSize, marginSize)).expandedTo({0, 0});
  const QPointF end(std::clamp(std::ceil(placeOf(image).right()), 0.0, room.width()),
                    std::clamp(std::ceil(placeOf(image).bottom()), 0.0, room.height()));
  const QColor ground = theme::colour("surface");
  painter_.fillRect(QRectF(end.x(), 0, marginSize, size_.height()), ground);
  painter_.fillRect(QRectF(0, end.y(), size_.width(), marginSize), ground);
  const QRectF shown = surveyed.intersected(QRectF({}, end));
  if (shown.isEmpty()) return;

  // One scale for both, so that the direction in which nothing stands out looks quiet.
  double highest = 0;
  for (const auto* lines : {&survey.rows, &survey.columns}) {
    for (const ErrorTally& line : *lines) highest = std::max(highest, line.mean());
  }
  drawMargin(survey.rows, {end.x() + 4, shown.top(), marginSize - 4, shown.height()}, surveyed.top(), true,
             highest);
  drawMargin(survey.columns, {shown.left(), end.y() + 4, shown.width(), marginSize - 4}, surveyed.left(),
             false, highest);
  if (highest == 0) return;
  painter_.setPen(theme::colour("muted"));
  painter_.drawText(QRectF(end, QSizeF(marginSize, marginSize)),
                    Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                    QObject::tr("mean\n≤ %1").arg(briefText(highest)));
}

void Overlay::drawMargin(const std::vector<ErrorTally>& lines, const QRectF& strip, double start, bool ofRows,
                         double highest) {
  const double depth = ofRows ? strip.width() : strip.height();
  const auto count = static_cast<double>(lines.size());

  // One bar for each screen pixel along the edge, as long as the worst line under it.
  std::vector<QRectF> errorBars;
  std::vector<QRectF> sizelessBars;
  for (int place = qFloor(ofRows ? strip.top() : strip.left());
       place < (ofRows ? strip.bottom() : strip.right()); ++place) {
    const auto lineAt = [&](double at) {
      return static_cast<std::size_t>(std::clamp(std::floor((at - start) / zoom_), 0.0, count - 1));
    };
    const std::size_t first = lineAt(zoom_ >= 1 ? place + 0.5 : place);
    const std::size_t end =
        std::max(first + 1, zoom_ >= 1 ? 0 : lineAt(place + 1) + ((place + 1 - start) / zoom_ >= count));
    double mean = 0;
    double sizeless = 0;
    for (const ErrorTally& line : std::span(lines).subspan(first, end - first)) {
      mean = std::max(mean, line.mean());
      sizeless = std::max(sizeless, static_cast<double>(line.sizeless) / static_cast<double>(line.pixels));
    }
    const auto bar = [&](double share) {
      const double length = std::ceil(share * depth);
      return ofRows ? QRectF(strip.left(), place, length, 1) : QRectF(place, strip.top(), 1, length);
    };
    if (mean > 0) errorBars.push_back(bar(mean / highest));
    if (sizeless > 0) sizelessBars.push_back(bar(sizeless));
  }
  painter_.fillRect(strip, theme::colour("field"));
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(theme::colourOf(unwrittenColour));
  painter_.drawRects(sizelessBars.data(), static_cast<int>(sizelessBars.size()));
  painter_.setBrush(theme::colour("accent"));
  painter_.drawRects(errorBars.data(), static_cast<int>(errorBars.size()));
}

}  // namespace seamscope
