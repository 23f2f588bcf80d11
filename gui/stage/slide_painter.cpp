#include "gui/stage/slide_painter.hpp"

#include "core/support/error.hpp"
#include "gui/stage/slide_parts.hpp"
#include "gui/tour/caption.hpp"

namespace seamscope {
namespace {

constexpr double margin = 64;
constexpr double captionHeight = 128;
constexpr double verdictHeight = 84;
constexpr double profileHeight = 270;
constexpr double spacing = 28;

void paintFailure(const Canvas& canvas, const QRectF& room, const QString& why) {
  QRectF card = room.adjusted(160, 0, -160, 0);
  const QRectF text = QFontMetricsF(Canvas::font(34))
                          .boundingRect(card.adjusted(56, 0, -56, 0), Qt::TextWordWrap, why.left(2000));
  card.setHeight(std::min(text.height() + 172, room.height()));
  card.moveCenter(room.center());
  canvas.fill(card, "card", 18);
  canvas.write({card.left() + 56, card.top() + 36, card.width() - 112, 64},
               QObject::tr("This scene cannot run"), Canvas::font(42, QFont::DemiBold), "faulty");
  canvas.writeParagraph(card.adjusted(56, 120, -56, -36), why, Canvas::font(34), "cardText", Qt::AlignTop);
}

}  // namespace

PaintedSlide SlidePainter::paint(QSize pixels, const Slide& slide) {
  QImage image(pixels, QImage::Format_RGB32);
  QPainter painter(&image);
  std::vector<PictureSpot> spots = paint(painter, pixels, slide);
  painter.end();
  return {image, std::move(spots)};
}

std::vector<PictureSpot> SlidePainter::paint(QPainter& painter, QSize pixels, const Slide& slide) {
  const Canvas canvas(painter, pixels);
  const QRectF& area = canvas.area();
  canvas.fill(area, "window");
  QRectF room = area.adjusted(margin, 30, -margin, -38);
  QRectF caption(room.topLeft(), QSizeF(room.width(), captionHeight));
  if (slide.count > 1) {
    canvas.write(caption, QString("%1 / %2").arg(slide.index + 1).arg(slide.count), Canvas::font(24),
                 "heading", Qt::AlignRight);
    canvas.fill({0, area.bottom() - 6, area.width() * (slide.index + 1) / slide.count, 6}, "accent");
    caption.adjust(0, 0, -140, 0);
  }
  canvas.writeParagraph(caption, captionOf(slide.scene, slide.take), Canvas::font(50, QFont::DemiBold),
                        "strong", Qt::AlignVCenter);
  paintVerdict(canvas, {room.left(), room.bottom() - verdictHeight, room.width(), verdictHeight}, slide.scene,
               slide.take);
  room.adjust(0, captionHeight + 22, 0, -verdictHeight - spacing);
  try {
    if (slide.take.failure.isEmpty()) return paintBody(canvas, room, slide);
    paintFailure(canvas, room, slide.take.failure);
  } catch (const Error& error) {
    paintFailure(canvas, room, error.what());
  }
  return {};
}

std::vector<PictureSpot> SlidePainter::paintBody(const Canvas& canvas, QRectF room, const Slide& slide) {
  const Framing& framing = slide.scene.framing;
  if (framing.times) {
    paintTimes(canvas, room, slide.take);
    return {};
  }
  // There is room for one of the two.
  const bool code = framing.code && !slide.take.code.lines.empty();
  const bool profile = framing.profile && !code && !slide.scene.isSeries();
  const double height = code ? heightOf(slide.take.code) : profile ? profileHeight : 0;
  const QRectF band(room.left(), room.bottom() - height, room.width(), height);
  if (height > 0) room.setBottom(band.top() - spacing);
  std::vector<PictureSpot> spots = paintPictures(canvas, room, framing, slide.take, height == 0, view_);
  if (code) paintCode(canvas, band, slide.take.code);
  if (profile) paintProfile(canvas, band, framing, slide.take.outcome(), spots);
  return spots;
}

}  // namespace seamscope
