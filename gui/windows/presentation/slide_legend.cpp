#include <QPainterPath>

#include "gui/model/readout.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

LegendEntry rampOf(const Picture& picture, const QString& meaning) {
  const auto [low, high] = picture.range;
  LegendEntry entry{.meaning = meaning, .shape = LegendEntry::Shape::Ramp, .ramp = heatRamp()};
  const double middle = QString::number(HeatScale{low, high}.errorAt(0.5), 'g', 2).toDouble();
  if (picture.scale == Scale::Signed) {
    entry.ramp = signedRamp();
    entry.values = {briefText(-high), "0", "+" + briefText(high)};
  } else if (picture.scale == Scale::Relative) {
    entry.values = {briefText(100 * low) + '%', briefText(100 * middle) + '%', briefText(100 * high) + '%'};
  } else if (picture.scale == Scale::Count) {
    entry.values = {"1", "", briefText(high)};
  } else {
    entry.values = {"> " + briefText(low), briefText(middle), briefText(high)};
  }
  return entry;
}

void addHeatmap(SlideLegend& legend, const SceneResult& result, const Look& look) {
  const bool showsChange = result.buffer() != nullptr;
  const auto inAny = [&](const std::function<bool(const Evidence&)>& has) {
    return std::ranges::any_of(result.jobs,
                               [&](const JobResult& job) { return has(job.swept.outcome.evidence); });
  };
  const auto add = [&](const Rgb& colour, const QString& meaning, PixelSet Difference::*kind) {
    if (inAny([&](const Evidence& evidence) { return (evidence.difference.*kind).count > 0; }))
      legend.push_back({meaning, theme::colourOf(colour)});
  };
  legend.push_back(
      {showsChange ? QObject::tr("unchanged") : QObject::tr("equal"), theme::colourOf(matchColour)});
  const auto marksRounding = [&](const JobResult& job) {
    return showsRounding(job.pictures[View::Heatmap], look.rounding);
  };
  if (std::ranges::any_of(result.jobs, marksRounding)) {
    add(roundingColour, QObject::tr("rounding"), &Difference::rounding);
  } else if (result.outcome().evidence.difference.rounding.count > 0) {
    legend.back().meaning = QObject::tr("equal, or only rounded differently");
  }
  if (inAny([](const Evidence& evidence) { return evidence.difference.wrong.count > 0; })) {
    LegendEntry& ramp =
        legend.emplace_back(rampOf(result.jobs.front().pictures[View::Heatmap],
                                   showsChange ? QObject::tr("changed by") : QObject::tr("wrong by")));
    if (result.jobs.size() > 1)
      ramp.values = {QObject::tr("a little"), "", QObject::tr("the most")};  // in each its own
  }
  if (!showsChange) add(unwrittenColour, QObject::tr("never written"), &Difference::unwritten);
  add(nonFiniteColour, QObject::tr("NaN or ∞"), &Difference::nonFinite);
  if (inAny([](const Evidence& evidence) { return evidence.comparison.judged.has_value(); }))
    legend.push_back({QObject::tr("not judged"), theme::colourOf(ignoredColour)});
}

void addChanges(SlideLegend& legend, const Picture& changes) {
  if (legend.empty()) legend.push_back({QObject::tr("the same in every run"), theme::colourOf(matchColour)});
  if (changes.range.high > 1) {
    legend.push_back(rampOf(changes, QObject::tr("times changed")));
  } else if (changes.range.high > 0) {
    legend.push_back(
        {QObject::tr("changed"), theme::colourOf(heatRamp().row<Rgb>(0)[heatRamp().width() - 1])});
  }
}

void addRisk(SlideLegend& legend, const Outcome& outcome) {
  const QColor blue = theme::colourOf(riskColour);
  const bool isRace = outcome.diagnosis.findings.front().cause == Cause::GlobalRace;
  legend.push_back({isRace ? QObject::tr("can go wrong between blocks") : QObject::tr("can go wrong"), blue});
  if (isRace) legend.push_back({QObject::tr("within a block"), blue.darker(300)});
}

void paintRamp(const Canvas& canvas, const QRectF& bar, const LegendEntry& entry, const QFont& font) {
  const Image& ramp = entry.ramp;
  QPainter& painter = canvas.painter();
  QPainterPath rounded;
  rounded.addRoundedRect(bar, 6, 6);
  painter.save();
  painter.setClipPath(rounded);
  painter.drawImage(bar, QImage(ramp.row<uchar>(0), ramp.width(), 1, QImage::Format_RGB888));
  painter.restore();
  painter.setFont(font);
  for (int place = 0; place < 3; ++place) {
    painter.setPen(theme::inkOn(theme::colourOf(ramp.row<Rgb>(0)[place * (ramp.width() - 1) / 2])));
    painter.drawText(bar.adjusted(10, 0, -10, 0),
                     Qt::AlignVCenter | std::array{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight}.at(place),
                     entry.values.at(place));
  }
}

void paintSwatch(QPainter& painter, const QRectF& box, const LegendEntry& entry) {
  const bool isOutline = entry.shape == LegendEntry::Shape::Outline;
  painter.setPen(QPen(theme::colour("outline"), 1.5));
  // An outline gets a dark ground, as on the picture, so that a white one shows on a light slide.
  painter.setBrush(entry.shape == LegendEntry::Shape::Square ? entry.colour : QColor(60, 62, 72));
  painter.drawRoundedRect(box, 5, 5);
  painter.setPen(isOutline ? QPen(entry.colour, 3) : QPen(Qt::NoPen));
  painter.setBrush(isOutline ? QBrush() : QBrush(entry.colour));
  if (isOutline) painter.drawRect(box.adjusted(5, 5, -5, -5));
  if (entry.shape == LegendEntry::Shape::Dot)
    painter.drawEllipse(box.center(), box.width() / 4, box.width() / 4);
}

}  // namespace

SlideLegend legendOfPictures(const ViewSettings& viewSettings, const SceneResult& result) {
  const JobResult& first = result.jobs.front();
  const auto shows = [&](View view) {
    return first.label.isEmpty() ? std::ranges::count(viewSettings.views, view) > 0
                                 : viewSettings.views.back() == view;
  };
  SlideLegend legend;
  if (shows(View::Heatmap)) addHeatmap(legend, result, viewSettings.look);
  if (shows(View::Changes)) addChanges(legend, first.pictures[View::Changes]);
  if (shows(View::Result) && viewSettings.risk && first.pictures.risk.texture)
    addRisk(legend, first.swept.outcome);
  if (result.buffer() == nullptr) return legend;
  const auto hasUnwritten = [](const ListedEvent& row) {
    for (int y = 0; y < row.thumbnail.height() && !row.thumbnail.empty(); ++y) {
      if (std::count(row.thumbnail.row<Rgb>(y), row.thumbnail.row<Rgb>(y) + row.thumbnail.width(),
                     unwrittenColour) > 0)
        return true;
    }
    return false;
  };
  if (!result.buffer()->after.unwritten.empty() ||
      (viewSettings.events && std::ranges::any_of(result.events, hasUnwritten)))
    legend.push_back({QObject::tr("never written"), theme::colourOf(unwrittenColour)});
  return legend;
}

void paintLegend(const Canvas& canvas, const QRectF& row, const SlideLegend& legend) {
  // These are in units of the type's size.
  constexpr double swatch = 1.15;
  constexpr double ramp = 12;
  constexpr double near = 0.45;
  constexpr double apart = 1.5;
  const auto isRamp = [](const LegendEntry& entry) { return entry.shape == LegendEntry::Shape::Ramp; };
  const auto widthAt = [&](int size) {
    double width = -apart * size;
    for (const LegendEntry& entry : legend)
      width += Canvas::widthOf(entry.meaning, Canvas::font(size)) +
               ((isRamp(entry) ? ramp : swatch) + near + apart) * size;
    return width;
  };
  int size = 28;
  while (size > 12 && widthAt(size) > row.width()) --size;
  double left = row.center().x() - widthAt(size) / 2;
  const auto write = [&](const QString& text) {
    left += canvas.write({left, row.top(), row.width(), row.height()}, text, Canvas::font(size), "soft");
  };
  for (const LegendEntry& entry : legend) {
    if (isRamp(entry)) {
      write(entry.meaning);
      left += near * size;
    }
    const QRectF box(left, row.center().y() - swatch * size / 2, (isRamp(entry) ? ramp : swatch) * size,
                     swatch * size);
    left = box.right();
    if (isRamp(entry)) {
      paintRamp(canvas, box, entry, Canvas::font(size * 5 / 6, QFont::DemiBold));
    } else {
      paintSwatch(canvas.painter(), box, entry);
      left += near * size;
      write(entry.meaning);
    }
    left += apart * size;
  }
}

}  // namespace seamscope
