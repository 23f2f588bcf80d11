#include "core/memory/advice.hpp"
#include "core/memory/cost_text.hpp"
#include "core/support/text.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/widgets/memory/warp_picture.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

void paintWarp(const Canvas& canvas, const QRectF& box, const JobResult& job, bool ofBlocks, bool withLine) {
  const QString name = job.label.isEmpty() ? QObject::tr("One warp")
                       : ofBlocks          ? QObject::tr("One warp, in blocks of %1").arg(job.label)
                                           : QObject::tr("One warp of %1").arg(job.label);
  QString access = job.warp ? toQString(accessName(*job.warp)) : "";
  if (job.warp && withLine) access += QObject::tr(" on line %1").arg(job.warp->place.line);
  paintCardTitle(canvas, {box.topLeft(), QSizeF(box.width(), cardTitleHeight)}, name, access);
  const QRectF card = box.adjusted(0, cardTitleHeight, 0, 0);
  canvas.fill(card, "surface", 12);
  const QRectF inside = card.adjusted(18, 12, -18, -10);
  if (!job.warp) {
    const std::vector<std::string>& gaps = job.swept.outcome.memory->gaps;
    return canvas.writeParagraph(inside, gaps.empty() ? "" : toQString(gaps.front()), Canvas::font(30),
                                 "soft", Qt::AlignCenter);
  }
  const LineCost& line = *job.warp;
  const int size = std::clamp(static_cast<int>(inside.width() / 33), 15, 26);
  QRectF figures(inside.topLeft(), QSizeF(inside.width(), 2.6 * size));
  const Transactions cost = line.shared ? passesOf(line.example.request) : sectorsOf(line.example.request);
  figures.adjust(
      canvas.write(figures, toQString(transactionsText(cost.made, line.shared)),
                   Canvas::font(size * 5 / 3, QFont::Bold), isWasteful(line) ? "accentText" : "correct") +
          size,
      0, 0, 0);
  canvas.writeParagraph(figures, toQString(patternOf(line)), Canvas::font(size + 2), "text",
                        Qt::AlignVCenter);
  canvas.painter().setFont(Canvas::font(size));
  WarpPicture(line).paint(canvas.painter(),
                          QRectF(QPointF(inside.left(), figures.bottom() + 8), inside.bottomRight()));
}

}  // namespace

void paintWarps(const Canvas& canvas, const QRectF& room, const SceneResult& result, bool withLines) {
  const int count = static_cast<int>(result.jobs.size());
  const int rows = count > 3 ? 2 : 1;
  const int columns = (count + rows - 1) / rows;
  const QSizeF pitch((room.width() + slideGap) / columns, (room.height() + slideGap) / rows);
  for (int index = 0; index < count; ++index) {
    const auto [row, column] = std::div(index, columns);
    paintWarp(canvas,
              {room.topLeft() + QPointF(column * pitch.width(), row * pitch.height()),
               pitch - QSizeF(slideGap, slideGap)},
              result.jobs[index], !result.overVariants, withLines);
  }
}

}  // namespace seamscope
