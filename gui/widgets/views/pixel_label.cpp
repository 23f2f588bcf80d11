#include "gui/widgets/views/pixel_label.hpp"

#include <QGlyphRun>
#include <cmath>
#include <numeric>

#include "gui/model/readout.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

constexpr int digits = 3;
/// At the size that the labels have, so many digits leave a gap to the next pixel's.
constexpr qsizetype mostCharacters = 7;

/// The text, or if that is too long its value with fewer digits and a short exponent.
QString fitted(const QString& text, double value) {
  QString shorter = text;
  for (int kept = digits + 1; shorter.size() > mostCharacters && kept > 0; --kept) {
    shorter = QString::number(value, kept > 1 ? 'g' : 'e', kept > 1 ? kept : 0);
    shorter.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace('-', "−");
    if (text.startsWith('+')) shorter.prepend('+');
  }
  return shorter;
}

QString eachChannel(const Layout& layout, int channel, const std::function<QString(int)>& text) {
  if (channel != allChannels) return text(channel);
  QStringList lines;
  for (int each = 0; each < layout.channels; ++each) lines << text(each);
  return lines.join('\n');
}

PixelLabel valueLabel(const Image& image, const DisplayRange& range, Pixel pixel, int channel) {
  channel = std::min(channel, image.channels() - 1);  // the input may have fewer than the result
  const auto shade = [&](int colour) {
    const double value =
        image.at(pixel.x, pixel.y, channel == allChannels ? colour % image.channels() : channel);
    return std::isfinite(value)
               ? static_cast<float>(std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0))
               : 1.0F;
  };
  return {eachChannel(image.layout(), channel,
                      [&](int each) {
                        return fitted(sampleText(image, pixel, each, digits + 1),
                                      image.at(pixel.x, pixel.y, each));
                      }),
          QColor::fromRgbF(shade(0), shade(1), shade(2))};
}

double relativeError(const Comparison& comparison, Pixel pixel, int channel) {
  const double got = comparison.output.at(pixel.x, pixel.y, channel);
  const double expected = comparison.reference.image.at(pixel.x, pixel.y, channel);
  return got == expected ? 0 : std::abs(got - expected) / std::max(std::abs(got), std::abs(expected));
}

PixelLabel errorLabel(const Comparison& comparison, const Picture& picture, Pixel pixel, int channel) {
  PixelError error = errorAt(comparison, pixel, channel);
  if (error.kind == ErrorKind::None || error.kind == ErrorKind::NonFinite || comparison.isUnwritten(pixel))
    return {};
  const bool relative = picture.scale == Scale::Relative;
  if (relative) error.size = 0;
  const QString text = eachChannel(comparison.output.layout(), channel, [&](int each) {
    if (!relative)
      return fitted(differenceText(comparison, pixel, each, digits),
                    comparison.output.at(pixel.x, pixel.y, each) -
                        comparison.reference.image.at(pixel.x, pixel.y, each));
    const double share = relativeError(comparison, pixel, each);
    error.size = std::fmax(error.size, static_cast<float>(share));
    return share > 0 && share < 1e-5 ? QString("<0.001%")
                                     : QString::number(100 * share, 'g', share < 0.01 ? 1 : digits) + '%';
  });
  return {text, theme::colourOf(heatColour(error, {picture.range.low, picture.range.high}))};
}

}  // namespace

PixelLabel labelOf(const Outcome& outcome, View view, const Picture& picture, Pixel pixel, int channel) {
  const Comparison& comparison = outcome.evidence.comparison;
  if (view == View::Heatmap) return errorLabel(comparison, picture, pixel, channel);
  if (view == View::Changes) {
    const Image& changes = outcome.variation.changes;
    const double count = changes.empty() ? 0 : changes.at(pixel.x, pixel.y);
    if (count == 0) return {};
    return {QString::number(count), theme::colourOf(heatColour({ErrorKind::Wrong, static_cast<float>(count)},
                                                               {0, picture.range.high}))};
  }
  PixelLabel label = valueLabel(imageOf(outcome, view), picture.range, pixel, channel);
  if (view == View::Result && comparison.isUnwritten(pixel)) label.text = "–";
  return label;
}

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
