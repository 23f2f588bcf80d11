#include "gui/windows/presentation/slide_painter.hpp"

#include "core/support/error.hpp"
#include "gui/model/tour/caption.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

constexpr double margin = 64;
constexpr double captionHeight = 128;
constexpr double verdictHeight = 84;
constexpr double profileHeight = 270;
constexpr double deviceHeight = 30;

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

QRectF takeLeft(QRectF& room, double share) {
  const QRectF part(room.topLeft(), QSizeF(share * (room.width() + slideGap) - slideGap, room.height()));
  room.setLeft(part.right() + slideGap);
  return part;
}

QRectF takeBottom(QRectF& room, double height, double gap) {
  const QRectF part(room.left(), room.bottom() - height, room.width(), height);
  room.setBottom(part.top() - gap);
  return part;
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
  const auto& [scene, result, index, count] = slide;
  QRectF room = area.adjusted(margin, 30, -margin, -38);
  QRectF caption(room.topLeft(), QSizeF(room.width(), captionHeight));
  room.setTop(caption.bottom() + 22);
  QString failure = result.failure;
  if (scene.title && failure.isEmpty()) try {
      paintTitleSlide(canvas, slide);
      return {};
    } catch (const Error& error) {
      failure = error.what();
    }
  if (count > 1) {
    canvas.write(caption, QString("%1 / %2").arg(index + 1).arg(count), Canvas::font(24), "heading",
                 Qt::AlignRight);
    canvas.fill({0, area.bottom() - 6, area.width() * (index + 1) / count, 6}, "accent");
    caption.adjust(0, 0, -140, 0);
  }
  canvas.writeParagraph(caption, captionOf(scene, result), Canvas::font(50, QFont::DemiBold), "strong",
                        Qt::AlignVCenter);
  if (scene.textOnly) {
    paintText(canvas, room.adjusted(0, 0, 0, -16), scene);
    return {};
  }
  if (scene.viewSettings.verdict || !result.failure.isEmpty()) {
    paintVerdict(canvas, takeBottom(room, verdictHeight, slideGap), scene, result);
  } else {
    paintDevice(canvas, takeBottom(room, deviceHeight, 14), result);
  }
  if (failure.isEmpty()) try {
      return paintBody(canvas, room, slide);
    } catch (const Error& error) {
      failure = error.what();
    }
  paintFailure(canvas, room, failure);
  return {};
}

void SlidePainter::paintTitleSlide(const Canvas& canvas, const Slide& slide) {
  const ViewSettings& viewSettings = slide.scene.viewSettings;
  QRectF picture = canvas.area();
  const bool hasPicture = slide.result.hasOutcome() && !viewSettings.times;
  QRectF words = (hasPicture ? takeLeft(picture, 0.54) : picture)
                     .adjusted(2 * margin, 38, hasPicture ? -margin / 2 : -2 * margin, -38);
  if (hasPicture) {
    paintCover(canvas, picture, viewSettings, slide.result, view_);
    QRectF foot = words;
    paintDevice(canvas, takeBottom(foot, deviceHeight, 8), slide.result, Qt::AlignLeft);
    ViewSettings shown = viewSettings;
    shown.views = {viewSettings.views.back()};
    shown.events = false;
    paintLegend(canvas, takeBottom(foot, legendRowHeight, 0), legendOfPictures(shown, slide.result));
  }
  paintTitleWords(canvas, words, slide.scene);
}

std::vector<PictureSpot> SlidePainter::paintBody(const Canvas& canvas, QRectF room, const Slide& slide) {
  const SceneResult& result = slide.result;
  const ViewSettings& viewSettings = slide.scene.viewSettings;
  const bool hasText = !slide.scene.text.empty();
  if (hasText) paintText(canvas, takeLeft(room, 0.4), slide.scene);
  if (viewSettings.times) {
    paintTimes(canvas, room, result);
    return {};
  }
  const bool listsEvents = !result.events.empty() && viewSettings.events && !hasText;
  if (listsEvents) paintEvents(canvas, takeLeft(room, 0.39), result, viewSettings.verdict);

  // There is room for the code or the profile, but not for both.
  const bool code = viewSettings.code && !result.code.lines.empty();
  const bool profile = viewSettings.profile && !code && !slide.scene.isSeries();
  if (code) {
    const Excerpt shown = viewSettings.verdict ? result.code : withoutCulprits(result.code);
    const bool onePicture =
        viewSettings.views.size() == 1 && !result.history && !viewSettings.memory && !listsEvents && !hasText;
    paintCode(canvas, takeRoomForCode(room, shown, onePicture), shown);
  }
  if (viewSettings.memory) {
    paintWarps(canvas, room, result, code);
    return {};
  }
  const QRectF band = profile ? takeBottom(room, profileHeight, slideGap / 2) : QRectF();

  SlideLegend legend = legendOfPictures(viewSettings, result);
  if (result.history) std::ranges::copy(legendOfFootprints(*result.history), std::back_inserter(legend));
  QRectF legendRow = legend.empty() ? QRectF() : takeBottom(room, legendRowHeight, 10);
  QRectF pictures = result.history ? takeLeft(room, 1 / 3.0) : room;
  if (result.history) {  // as high as a square footprint
    const double spare = std::max(0.0, pictures.height() - cardTitleHeight - pictures.width());
    pictures.adjust(0, spare / 2, 0, -spare / 2);
  }
  std::vector<PictureSpot> spots = paintPictures(canvas, pictures, viewSettings, result, view_);
  if (result.history) paintFootprints(canvas, room, *result.history, spots);
  if (!spots.empty() && !result.history) legendRow.moveTop(spots.back().box.bottom() / canvas.scale() + 10);
  paintLegend(canvas, legendRow, legend);
  if (profile) paintProfile(canvas, band, viewSettings, result.outcome(), spots);
  return spots;
}

}  // namespace seamscope
