#include "core/history/footprint_picture.hpp"
#include "core/history/history_text.hpp"
#include "core/support/text.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/footprint_marks.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

void paintPixelDot(QPainter& painter, QPointF centre, double radius) {
  painter.setPen(QPen(Qt::black, radius / 3));
  painter.setBrush(Qt::white);
  painter.drawEllipse(centre, radius, radius);
}

void paintFootprint(const Canvas& canvas, const QRectF& box, const FootprintPicture& picture) {
  // The marks are made for a window, and are enlarged to be seen from afar.
  constexpr double gain = 2;
  QPainter& painter = canvas.painter();
  canvas.fill(box.adjusted(-2, -2, 2, 2), "edge", 3);
  canvas.fill(box, "field");
  painter.save();
  painter.setClipRect(box);
  painter.translate(box.topLeft());
  painter.scale(gain, gain);
  const double cell = box.width() / gain / picture.region.width;
  const auto placeOf = [&](const Region& pixels) {
    return QRectF(QPointF(pixels.x - picture.region.x, pixels.y - picture.region.y) * cell,
                  QSizeF(pixels.width, pixels.height) * cell);
  };
  for (int y = 0; y < picture.shown.height; ++y) {
    for (int x = 0; x < picture.shown.width; ++x) {
      // Each overlaps the next, or smoothing would leave a hairline between them.
      painter.fillRect(placeOf({picture.shown.x + x, picture.shown.y + y, 1, 1}).adjusted(0, 0, 1, 1),
                       theme::colourOf(picture.image.row<Rgb>(y)[x]));
    }
  }
  for (const auto& [address, mark] : picture.cells)
    paintMark(painter, placeOf({address.pixel.x, address.pixel.y, 1, 1}), mark);
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), 5), QPen(Qt::white, 2.5)}) {
    painter.setPen(pen);
    if (!picture.block.empty()) painter.drawRect(placeOf(picture.block));
  }
  if (picture.pixel)
    paintPixelDot(painter, placeOf({picture.pixel->x, picture.pixel->y, 1, 1}).center(),
                  std::clamp(cell / 4, 3.0, 8.0));
  painter.restore();
}

}  // namespace

SlideLegend legendOfFootprints(const Explanation& history) {
  using enum LegendEntry::Shape;
  SlideLegend legend{{QObject::tr("the pixel"), Qt::white, Dot}};
  if (history.footprints.empty()) return legend;
  if (!history.footprints.front().block.empty())
    legend.push_back({QObject::tr("the edge of its block"), Qt::white, Outline});
  for (const FootprintPicture::Mark mark : marksIn(history.footprints))
    legend.push_back({styleOf(mark).name, QColor(styleOf(mark).colour),
                      mark == FootprintPicture::Mark::Read ? Outline : Square});
  return legend;
}

void paintFootprints(const Canvas& canvas, const QRectF& room, const Explanation& history,
                     const std::vector<PictureSpot>& spots) {
  const Pixel pixel = history.history.address.pixel;
  for (const PictureSpot& spot : spots) {
    const QPointF middle(pixel.x + 0.5, pixel.y + 0.5);
    if (!spot.seen.contains(middle)) continue;
    const QPointF place =
        spot.box.topLeft() + (middle - spot.seen.topLeft()) * spot.box.width() / spot.seen.width();
    paintPixelDot(canvas.painter(), place / canvas.scale(), 11);
  }
  if (history.footprints.empty()) {
    const std::string& why = history.history.whyNoWrite;
    canvas.fill(room, "surface", 14);
    return canvas.writeParagraph(
        room.adjusted(48, 32, -48, -32),
        toQString(pixelTitle(history.history)) + ": " +
            (why.empty() ? QObject::tr("Its last write read no picture.") : toQString(why)),
        Canvas::font(36), "text", Qt::AlignVCenter);
  }
  const auto count = static_cast<double>(history.footprints.size());
  const Region& region = history.footprints.front().region;
  const auto sizeIn = [&](double columns, double rows) {
    return QSizeF(region.width, region.height)
        .scaled((room.width() + slideGap) / columns - slideGap,
                (room.height() + slideGap) / rows - slideGap - cardTitleHeight, Qt::KeepAspectRatio);
  };
  // Side by side or one above the other, whichever makes the pixels larger.
  const bool beside = sizeIn(count, 1).width() >= sizeIn(1, count).width();
  QRectF box({}, beside ? sizeIn(count, 1) : sizeIn(1, count));
  const QPointF step =
      beside ? QPointF(box.width() + slideGap, 0) : QPointF(0, box.height() + cardTitleHeight + slideGap);
  box.moveCenter(room.center() + (QPointF(0, cardTitleHeight) - (count - 1) * step) / 2);
  for (const FootprintPicture& picture : history.footprints) {
    const auto reads = std::ranges::count_if(picture.cells, [](const FootprintPicture::Cell& cell) {
      return cell.mark != FootprintPicture::Mark::Missing;
    });
    paintCardTitle(canvas, {box.left(), box.top() - cardTitleHeight, box.width(), cardTitleHeight},
                   toQString(picture.title), QObject::tr("reads %1").arg(toQString(counted(reads, "pixel"))));
    paintFootprint(canvas, box, picture);
    box.translate(step);
  }
}

}  // namespace seamscope
