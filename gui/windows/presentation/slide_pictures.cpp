#include "gui/windows/presentation/slide_pictures.hpp"

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "gui/model/readout.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/views/pane.hpp"

namespace seamscope {
namespace {

constexpr double gap = 28;
constexpr double narrowestCard = 400;

struct Card {
  const JobResult* jobResult;
  View view;
};

/// The cards' shared shape. Sizes are in the target's pixels.
struct Arrangement {
  int columns = 1;
  double zoom = 0;
  QSize picture;
};

Arrangement arrange(int cards, QSizeF room, QSize image, const std::optional<QRectF>& zoom, double scale) {
  const QSizeF wanted = zoom ? zoom->size().boundedTo(image) : image;
  Arrangement best;
  for (int columns = 1; columns <= cards; ++columns) {
    const int rows = (cards + columns - 1) / columns;
    const QSizeF box =
        QSizeF((room.width() + gap) / columns - gap, (room.height() + gap) / rows - gap - cardTitleHeight) *
        scale;
    double fit = std::min(box.width() / wanted.width(), box.height() / wanted.height());
    // A whole zoom makes all pixels the same size. An image that is shown whole gets one only where that
    // costs little room.
    if (fit > (zoom ? 2 : 8)) fit = std::floor(fit);
    if (fit < best.zoom || fit <= 0) continue;
    best = {columns, fit, box.boundedTo(QSizeF(image) * fit).toSize().expandedTo({1, 1})};
  }
  return best;
}

QRectF seenPart(const Arrangement& arrangement, QSize image, const std::optional<QRectF>& zoom) {
  const QSizeF size = QSizeF(arrangement.picture) / arrangement.zoom;
  const QPointF centre = zoom.value_or(QRectF({}, image)).center();
  const auto start = [&](double middle, double length, int whole) {
    const double exact = std::max(0.0, std::min(middle - length / 2, whole - length));
    return std::floor(exact * arrangement.zoom) / arrangement.zoom;
  };
  return {{start(centre.x(), size.width(), image.width()), start(centre.y(), size.height(), image.height())},
          size};
}

ImageView::Content contentOf(const Card& card, const ViewSettings& viewSettings) {
  const Look& look = viewSettings.look;
  const PictureSet& pictures = card.jobResult->pictures;
  const bool isResult = card.view == View::Result;
  ImageView::Content content{look.pictureOf(pictures, isResult ? look.sides().first : card.view),
                             look.shadingFor(pictures.resultLayout())};
  content.shading.grid &= pictures.blockKnown;
  if (isResult && viewSettings.risk) content.risk = pictures.risk;
  if (isResult && look.wipe) {
    content.wiped = look.pictureOf(pictures, look.sides().second);
    content.wipeAt = look.wipeAt;
  }
  return content;
}

void paintTitle(const Canvas& canvas, const QRectF& row, const Card& card, const ImageView::Content& content,
                const Look& look) {
  const Outcome& outcome = card.jobResult->swept.outcome;
  QString title =
      titleOf(card.view == View::Result ? look.sides().first : card.view, card.jobResult->pictures);
  QString detail;
  if (content.risk.texture) title = QObject::tr("Where it can go wrong");
  if (content.wiped.texture)
    title = QString("%1 | %2").arg(nameOf(look.sides().first), nameOf(look.sides().second));
  if (card.view == View::Heatmap && !outcome.job.abilities().showsChange())
    detail = formulaOf(content.picture.scale);
  if (card.view == View::Changes) detail = toQString(counted(outcome.variation.runs, "run"));
  if (!card.jobResult->label.isEmpty()) {
    title = card.jobResult->label;
    detail = card.jobResult->swept.finished()
                 ? QObject::tr("%1 wrong").arg(toQString(grouped(outcome.evidence.difference.defective())))
             : card.jobResult->swept.stopped() ? QObject::tr("stopped")
                                               : QObject::tr("not launched");
  }
  paintCardTitle(canvas, row, title, detail);
}

/// A program's buffer has zeros where nothing has written it, which would pass for black pixels.
void markUnwritten(QImage& drawn, const Image& unwritten, const Placement& placement, const QRectF& seen) {
  if (unwritten.empty()) return;
  const QRgb mark = theme::colourOf(unwrittenColour).rgb();
  const Region whole = Region::of(unwritten.layout());
  for (int y = 0; y < drawn.height(); ++y) {
    auto* row = reinterpret_cast<QRgb*>(drawn.scanLine(y));
    for (int x = 0; x < drawn.width(); ++x) {
      const Pixel pixel = whole.nearest({static_cast<int>(seen.left() + (x + 0.5) / placement.zoom),
                                         static_cast<int>(seen.top() + (y + 0.5) / placement.zoom)});
      if (unwritten.row<std::uint8_t>(pixel.y)[pixel.x] != 0) row[x] = mark;
    }
  }
}

/// `corner` is in the target's pixels.
void paintPicture(const Canvas& canvas, QPoint corner, const Card& card, const ImageView::Content& content,
                  const Arrangement& shape, const QRectF& seen, OffscreenView& view) {
  const Outcome& outcome = card.jobResult->swept.outcome;
  const Placement placement{shape.picture, -seen.topLeft() * shape.zoom, shape.zoom,
                            std::max(1.0, canvas.scale()), sizeOf(outcome.resultLayout())};
  QImage drawn = view.draw(content, placement);
  if (const auto* buffer = outcome.job.workload.as<CapturedBuffer>();
      buffer != nullptr && card.view == View::Result)
    markUnwritten(drawn, buffer->after.unwritten, placement, seen);
  canvas.painter().save();
  canvas.painter().resetTransform();  // pixel for pixel
  canvas.painter().drawImage(corner, drawn);
  canvas.painter().restore();
}

}  // namespace

QImage OffscreenView::draw(const ImageView::Content& content, const Placement& placement) {
  const QSize size = placement.target;
  context_.makeCurrent();
  if (!target_ || target_->size() != size)
    target_ = std::make_unique<QOpenGLFramebufferObject>(size, QOpenGLFramebufferObject::Depth);
  if (!target_->bind()) throw Error("There is not enough graphics memory to draw the picture.");
  gl().glViewport(0, 0, size.width(), size.height());
  content.draw(renderer_, placement);
  QImage picture(size, QImage::Format_RGB32);
  gl().glReadPixels(0, 0, size.width(), size.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, picture.bits());
  return std::move(picture).mirrored();
}

std::vector<PictureSpot> paintPictures(const Canvas& canvas, const QRectF& room,
                                       const ViewSettings& viewSettings, const SceneResult& result,
                                       OffscreenView& view) {
  std::vector<Card> cards;
  if (result.jobs.front().label.isEmpty()) {
    for (const View each : viewSettings.views) cards.push_back({&result.jobs.front(), each});
  } else {
    for (const JobResult& jobResult : result.jobs) cards.push_back({&jobResult, viewSettings.views.back()});
  }
  const int count = static_cast<int>(cards.size());
  const QSize image = sizeOf(result.outcome().resultLayout());
  const double scale = canvas.scale();
  const Arrangement shape = arrange(count, room.size(), image, viewSettings.zoom, scale);
  if (shape.zoom == 0) return {};
  const QRectF seen = seenPart(shape, image, viewSettings.zoom);
  const QSizeF picture = QSizeF(shape.picture) / scale;
  const QSizeF pitch(
      std::max(picture.width() + gap, std::min(narrowestCard, (room.width() + gap) / shape.columns)),
      picture.height() + cardTitleHeight + gap);
  const int rows = (count + shape.columns - 1) / shape.columns;
  const QPointF start =
      room.center() - QPointF(shape.columns * pitch.width() - gap, rows * pitch.height() - gap) / 2;

  std::vector<PictureSpot> spots;
  for (int index = 0; index < count; ++index) {
    const auto [row, column] = std::div(index, shape.columns);
    const QRectF title(start + QPointF(column * pitch.width(), row * pitch.height()),
                       QSizeF(pitch.width() - gap, cardTitleHeight));
    const QRect pixels((QPointF(title.center().x() - picture.width() / 2, title.bottom()) * scale).toPoint(),
                       shape.picture);
    const QRectF box(QPointF(pixels.topLeft()) / scale, picture);
    const ImageView::Content content = contentOf(cards[index], viewSettings);
    paintTitle(canvas, title, cards[index], content, viewSettings.look);
    canvas.fill(box.adjusted(-2, -2, 2, 2), "edge", 3);
    paintPicture(canvas, pixels.topLeft(), cards[index], content, shape, seen, view);
    if (content.wiped.texture)
      canvas.fill({box.left() + content.wipeAt * box.width() - 1.5, box.top(), 3, box.height()}, "accent");
    spots.push_back({pixels, seen});
  }
  return spots;
}

void paintCover(const Canvas& canvas, const QRectF& box, const ViewSettings& viewSettings,
                const SceneResult& result, OffscreenView& view) {
  const QSize image = sizeOf(result.outcome().resultLayout());
  const QSizeF wanted = viewSettings.zoom ? viewSettings.zoom->size().boundedTo(image) : image;
  const QRect pixels = QRectF(box.topLeft() * canvas.scale(), box.size() * canvas.scale()).toAlignedRect();
  const double zoom = std::max(pixels.width() / wanted.width(), pixels.height() / wanted.height());
  const Arrangement shape{1, zoom > 1 ? std::ceil(zoom) : zoom, pixels.size()};
  const Card card{&result.jobs.front(), viewSettings.views.back()};
  paintPicture(canvas, pixels.topLeft(), card, contentOf(card, viewSettings), shape,
               seenPart(shape, image, viewSettings.zoom), view);
}

void paintCardTitle(const Canvas& canvas, const QRectF& row, const QString& title, const QString& detail) {
  const QRectF line = row.adjusted(0, 0, 0, -8);
  const double used = canvas.write(line, title, Canvas::font(27, QFont::DemiBold), "soft") + 20;
  if (Canvas::widthOf(detail, Canvas::font(24)) <= line.width() - used)
    canvas.write(line, detail, Canvas::font(24), "muted", Qt::AlignRight);
}

}  // namespace seamscope
