#include <fmt/format.h>
#include "core/support/text.hpp"
#include "gui/model/readout.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/inspector/profile_panel.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

double timeOf(const JobResult* jobResult) {
  const auto& performance = jobResult->swept.outcome.performance;
  return performance ? performance->time.median : HUGE_VAL;
}

/// Only a sample of the region is searched, since this is done for every repaint.
Pixel worstIn(const Comparison& comparison, const Region& region) {
  const int step = 1 + std::max(region.width, region.height) / 256;
  Pixel worst{region.x + region.width / 2, region.y + region.height / 2};
  float largest = 0;
  for (int y = region.y; y < region.endY(); y += step) {
    for (int x = region.x; x < region.endX(); x += step) {
      if (const float size = errorAt(comparison, {x, y}).size; size > largest)
        std::tie(largest, worst) = std::pair(size, Pixel{x, y});
    }
  }
  return worst;
}

QString remarkOn(const SweptBlock& swept) {
  if (swept.outcome.isDefect())
    return swept.finished()  ? QObject::tr("wrong")
           : swept.stopped() ? QObject::tr("stopped")
                             : QObject::tr("not launched");
  if (!swept.shareOfCopy) return "";
  return QObject::tr("%1 GB/s").arg(
      toQString(grouped(std::llround(swept.outcome.performance->gigabytesPerSecond()))));
}

}  // namespace

void paintProfile(const Canvas& canvas, const QRectF& box, const ViewSettings& viewSettings,
                  const Outcome& outcome, const std::vector<PictureSpot>& spots) {
  if (spots.empty()) return;
  const QRectF& part = spots.front().seen;
  const QRect whole = part.toAlignedRect();
  const Region seen =
      Region{whole.x(), whole.y(), whole.width(), whole.height()}.within(Region::of(outcome.resultLayout()));
  const Pixel pixel =
      viewSettings.pin ? seen.nearest(*viewSettings.pin) : worstIn(outcome.evidence.comparison, seen);
  const bool down = viewSettings.look.profileAlongColumn;
  LineProfile profile = lineProfile(outcome, seen, pixel, down,
                                    viewSettings.look.difference.forImage(outcome.resultLayout()).channel);
  profile.data.cursor.reset();

  canvas.fill(box, "surface", 12);
  canvas.write({box.left() + 24, box.top() + 8, box.width() - 48, 36},
               QObject::tr("Line profile of %1").arg(profile.place), Canvas::font(24, QFont::DemiBold),
               "soft");
  Plot plot;
  plot.setData(profile.data);
  canvas.enlarge(plot, box.adjusted(12, 42, -24, -6), 22, [&] { plot.paint(canvas.painter()); });

  QPainter& painter = canvas.painter();
  painter.setPen(QPen(theme::colour("cool"), 2, Qt::DashLine));
  for (const PictureSpot& spot : spots) {
    const QRectF place(QPointF(spot.box.topLeft()) / canvas.scale(),
                       QSizeF(spot.box.size()) / canvas.scale());
    const QPointF at = place.topLeft() + (QPointF(pixel.x + 0.5, pixel.y + 0.5) - part.topLeft()) *
                                             place.width() / part.width();
    painter.drawLine(down ? QLineF(at.x(), place.top(), at.x(), place.bottom())
                          : QLineF(place.left(), at.y(), place.right(), at.y()));
  }
}

void paintTimes(const Canvas& canvas, const QRectF& room, const SceneResult& result) {
  constexpr std::size_t mostBars = 12;
  std::vector<const JobResult*> jobs;
  jobs.reserve(result.jobs.size());
  for (const JobResult& jobResult : result.jobs) jobs.push_back(&jobResult);
  if (!result.overVariants) std::ranges::stable_sort(jobs, {}, timeOf);
  if (jobs.size() > mostBars) {
    canvas.write({room.left(), room.bottom() - 20, room.width(), 36},
                 QObject::tr("The fastest %1 of %2").arg(mostBars).arg(jobs.size()), Canvas::font(24),
                 "muted", Qt::AlignRight);
    jobs.resize(mostBars);
  }
  double longest = 0;
  double widestLabel = 0;
  const double pitch = std::min(170.0, (room.height() - 30) / static_cast<double>(jobs.size()));
  const QFont type = Canvas::font(static_cast<int>(std::min(46.0, 0.48 * pitch)), QFont::DemiBold);
  for (const JobResult* jobResult : jobs) {
    if (std::isfinite(timeOf(jobResult))) longest = std::max(longest, timeOf(jobResult));
    widestLabel = std::max(widestLabel, Canvas::widthOf(jobResult->label, type));
  }
  const std::vector<BlockSize> tied = fastestCorrect(result.sweep());
  const auto correctTime = [](const JobResult* jobResult) {
    return jobResult->swept.outcome.isDefect() ? HUGE_VAL : timeOf(jobResult);
  };
  const JobResult* fastest = *std::ranges::min_element(jobs, {}, correctTime);

  const double start = room.left() + widestLabel + 60;
  const double fullBar = room.right() - start - 11.0 * type.pixelSize();
  QRectF row(room.left(), room.center().y() - pitch * static_cast<double>(jobs.size()) / 2, room.width(),
             pitch);
  for (const JobResult* jobResult : jobs) {
    const Outcome& outcome = jobResult->swept.outcome;
    const bool wins =
        !tied.empty() &&
        (result.overVariants ? jobResult == fastest : std::ranges::count(tied, outcome.used.block) > 0);
    canvas.write({row.topLeft(), QSizeF(widestLabel + 30, pitch)}, jobResult->label, type, "text",
                 Qt::AlignRight);
    double end = start;
    if (outcome.performance) {
      const double length = std::max(6.0, fullBar * timeOf(jobResult) / longest);
      canvas.fill({start, row.top() + 0.18 * pitch, length, 0.64 * pitch},
                  outcome.isDefect() ? "faultyEdge"
                  : wins             ? "accent"
                                     : "coolEdge",
                  std::min(8.0, length / 2));
      end += length + 24;
      end += canvas.write({end, row.top(), row.right() - end, pitch}, toQString(duration(timeOf(jobResult))),
                          type, wins ? "accentText" : "text") +
             24;
    }
    canvas.write({end, row.top(), row.right() - end, pitch}, remarkOn(jobResult->swept),
                 Canvas::font(type.pixelSize() * 4 / 5), outcome.isDefect() ? "faulty" : "muted");
    row.translate(0, pitch);
  }
}

}  // namespace seamscope
