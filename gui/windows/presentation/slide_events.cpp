#include "core/capture/descriptions.hpp"
#include "core/support/text.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

void paintThumbnail(const Canvas& canvas, const QRectF& room, const Image& thumbnail) {
  if (thumbnail.empty()) return;
  QRectF box({}, QSizeF(thumbnail.width(), thumbnail.height()).scaled(room.size(), Qt::KeepAspectRatio));
  box.moveCenter(room.center());
  QPainter& painter = canvas.painter();
  painter.save();
  painter.setRenderHint(QPainter::SmoothPixmapTransform, box.width() < thumbnail.width());
  painter.drawImage(box,
                    QImage(thumbnail.row<uchar>(0), thumbnail.width(), thumbnail.height(),
                           static_cast<qsizetype>(thumbnail.layout().rowBytes()), QImage::Format_RGB888));
  painter.restore();
}

QString causesAt(const ProgramOutcome& program, std::size_t event) {
  QStringList causes;
  for (const Finding& finding : program.findings) {
    if (finding.event == event) causes << toQString(nameOf(finding.cause));
  }
  return causes.join(", ");
}

}  // namespace

void paintEvents(const Canvas& canvas, const QRectF& room, const SceneResult& result, bool withFindings) {
  constexpr double between = 10;
  const ProgramOutcome& program = *result.buffer()->program;
  const Capture& capture = program.capture();
  paintCardTitle(canvas, {room.topLeft(), QSizeF(room.width(), cardTitleHeight)},
                 QObject::tr("What %1 did").arg(toQString(result.buffer()->name())),
                 QObject::tr("%1 of %2")
                     .arg(result.events.size())
                     .arg(toQString(counted(capture.events.size(), "event"))));
  const double pitch = std::min(
      170.0, (room.height() - cardTitleHeight + between) / static_cast<double>(result.events.size()));
  QRectF row(room.left(), room.top() + cardTitleHeight, room.width(), pitch - between);
  for (const ListedEvent& listed : result.events) {
    const ProgramEvent& event = capture.events[listed.index];
    const bool chosen = listed.index == result.eventIndex;
    if (chosen) canvas.fill(row.adjusted(-3, -3, 3, 3), "accent", 15);
    canvas.fill(row, chosen ? "accentFill" : "surface", 12);
    canvas.write({row.topLeft(), QSizeF(72, row.height())}, QString::number(listed.index),
                 Canvas::font(listed.index < 1000 ? 30 : 18, QFont::DemiBold),
                 chosen ? "accentText" : "heading", Qt::AlignHCenter);
    const QRectF picture(row.right() - 200, row.top() + 10, 190, row.height() - 20);
    paintThumbnail(canvas, picture, listed.thumbnail);

    const QString causes = withFindings ? causesAt(program, listed.index) : "";
    const QString detail =
        !causes.isEmpty() ? causes : toQString(event.failure ? event.failure->code : sizeOf(event, capture));
    const QRectF upper(row.left() + 72, row.center().y() - (detail.isEmpty() ? 21 : 40),
                       picture.left() - row.left() - 84, 42);
    canvas.write(upper, toQString(titleOf(event, capture)), Canvas::font(32, QFont::DemiBold), "strong");
    canvas.write(upper.translated(0, 40), detail, Canvas::font(24), causes.isEmpty() ? "soft" : "faulty");
    row.translate(0, pitch);
  }
}

}  // namespace seamscope
