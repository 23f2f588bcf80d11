#include "gui/widgets/views/legend.hpp"

#include <QPainter>
#include <QPainterPath>

#include "gui/engine/gl/picture_renderer.hpp"
#include "gui/model/readout.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

constexpr double barHeight = 8;

}  // namespace

Legend::Legend() {
  setFont(theme::smallFont());
  setFixedHeight(static_cast<int>(barHeight) + 2 * fontMetrics().height() + 8);
  setAccessibleName(tr("Legend"));
}

void Legend::setPicture(const Picture& picture, bool judgesPart) {
  const std::tuple wanted{picture.texture ? std::optional(picture.range) : std::nullopt, picture.scale,
                          judgesPart};
  if (std::tie(range_, scale_, judgesPart_) == wanted) return;
  std::tie(range_, scale_, judgesPart_) = wanted;
  const bool showsErrors = scale_ != Scale::Values && scale_ != Scale::Count;
  setToolTip(!showsErrors
                 ? ""
                 : plainToolTip(tr("Before a kernel runs, its output is filled with a known pattern, called "
                                   "poison. A pixel that keeps two different patterns in two runs was never "
                                   "written, and is shown as unwritten.")));
  describe();
}

void Legend::setShowsChange(bool change) {
  if (std::exchange(showsChange_, change) != change) update();
}

void Legend::setShowsRounding(bool rounding) {
  if (std::exchange(showsRounding_, rounding) != rounding) update();
}

void Legend::setRiskLevels(int levels) {
  if (std::exchange(riskLevels_, levels) != levels) describe();
}

QStringList Legend::riskLabels() const {
  if (riskLevels_ == 0) return {};
  return riskLevels_ == 1 ? QStringList{tr("can go wrong")}
                          : QStringList{tr("between blocks"), tr("within a block")};
}

void Legend::describe() {
  QStringList labels;
  for (const Tick& tick : ticks()) labels << tick.label;
  setAccessibleDescription((labels + riskLabels()).join(", "));
  update();
}

std::vector<Legend::Tick> Legend::ticks() const {
  if (!range_ || !hasRamp()) return {};
  const auto [low, high] = *range_;
  if (scale_ == Scale::Values) return {{0, briefText(low)}, {1, briefText(high)}};
  if (scale_ == Scale::Signed)
    return {{0, briefText(-high)}, {0.5, low > 0 ? "±" + briefText(low) : "0"}, {1, "+" + briefText(high)}};

  // The ticks are round numbers, each at its own place on the ramp.
  const auto number = [this](double value) {
    return scale_ == Scale::Relative ? briefText(100 * value) + '%' : briefText(value);
  };
  const HeatScale scale{low, high};
  std::vector<Tick> all{{0, "> " + number(low)}};
  for (const double position : {0.3, 0.52, 0.75}) {
    double error = QString::number(scale.errorAt(position), 'g', 1).toDouble();
    if (scale_ == Scale::Count) error = std::round(error);
    const double place = scale.positionOf(error);
    if (place - all.back().position > 0.17 && place < 0.85) all.push_back({place, number(error)});
  }
  all.push_back({1, number(high)});
  return all;
}

QImage Legend::ramp() const {
  const Image& heat = scale_ == Scale::Signed ? signedRamp() : heatRamp();
  QImage shades(heat.width(), 1, QImage::Format_RGB32);
  for (int x = 0; x < shades.width(); ++x) {
    shades.setPixelColor(x, 0,
                         scale_ == Scale::Values ? QColor(x, x, x) : theme::colourOf(heat.row<Rgb>(0)[x]));
  }
  return shades;
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint(painter);
}

void Legend::paint(QPainter& painter) const {
  if (!range_) return;
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(theme::colour("muted"));
  const double line = fontMetrics().height();
  paintRamp(painter, QRectF(0, 0, width(), barHeight + 2 + line));
  const QRectF lastRow(0, height() - line, width(), line);
  if (riskLevels_ > 0) return paintRisk(painter, lastRow);
  if (scale_ == Scale::Values)
    return painter.drawText(lastRow, Qt::AlignVCenter, tr("Values shown from black to white"));
  if (scale_ == Scale::Count)
    return painter.drawText(lastRow, Qt::AlignVCenter, tr("Times that a pixel differed from the run before"));
  paintSwatches(painter, lastRow);
}

void Legend::paintRamp(QPainter& painter, const QRectF& row) const {
  const QRectF bar(row.topLeft(), QSizeF(row.width(), barHeight));
  QPainterPath rounded;
  rounded.addRoundedRect(bar, barHeight / 2, barHeight / 2);
  painter.save();
  painter.setClipPath(rounded);
  painter.setOpacity(hasRamp() ? 1 : 0.2);
  painter.drawImage(bar, ramp());
  painter.restore();

  if (!hasRamp()) {
    painter.drawText(row, Qt::AlignBottom,
                     scale_ == Scale::Count || showsChange_
                         ? tr("No pixel changed")
                         : tr("No finite error above %1").arg(briefText(range_->low)));
  }
  for (const auto& [position, label] : ticks()) {
    const double labelWidth = fontMetrics().horizontalAdvance(label) + 1;
    const double left =
        std::max(0.0, std::min(position * row.width() - labelWidth / 2, row.width() - labelWidth));
    painter.drawText(QRectF(left, row.top(), labelWidth, row.height()), Qt::AlignBottom, label);
  }
}

void Legend::paintSwatches(QPainter& painter, const QRectF& row) const {
  std::vector<std::pair<Rgb, QString>> swatches{{matchColour, tr("equal")},
                                                {roundingColour, tr("rounding")},
                                                {unwrittenColour, tr("unwritten")},
                                                {nonFiniteColour, tr("NaN or ∞")}};
  if (showsChange_ || !showsRounding_.value_or(hasRamp())) {
    swatches[0].second = showsChange_ ? tr("unchanged") : tr("equal or rounding");
    swatches.erase(swatches.begin() + 1);
  }
  if (judgesPart_) swatches.insert(swatches.begin() + 1, {ignoredColour, tr("not judged")});
  constexpr double side = 9;
  double left = 0.5;
  for (const auto& [colour, label] : swatches) {
    if (left + side + 5 + fontMetrics().horizontalAdvance(label) > row.width()) break;
    painter.save();
    painter.setPen(theme::colour("outline"));
    painter.setBrush(theme::colourOf(colour));
    painter.drawRoundedRect(QRectF(left, row.center().y() - side / 2, side, side), 2, 2);
    painter.restore();
    left += side + 5;
    painter.drawText(row.adjusted(left, 0, 0, 0), Qt::AlignVCenter, label);
    left += fontMetrics().horizontalAdvance(label) + 12;
  }
}

void Legend::paintRisk(QPainter& painter, const QRectF& row) const {
  const QColor blue = theme::colourOf(riskColour);
  QRectF swatch(0, row.top() + 1, 16, row.height() - 2);
  for (const QString& label : riskLabels()) {
    const bool full = swatch.left() == 0;
    painter.fillRect(swatch, full ? blue : blue.darker(400));
    painter.fillRect(swatch, QBrush(full ? blue.lighter(135) : blue, Qt::BDiagPattern));
    painter.setPen(theme::colour("text"));
    painter.drawText(row.adjusted(swatch.right() + 5, 0, 0, 0), Qt::AlignVCenter, label);
    swatch.translate(swatch.width() + fontMetrics().horizontalAdvance(label) + 15, 0);
  }
}

}  // namespace seamscope
