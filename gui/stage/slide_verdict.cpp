#include "core/report/text_report.hpp"
#include "core/support/text.hpp"
#include "gui/inspector/pass_bar.hpp"
#include "gui/labels.hpp"
#include "gui/stage/slide_parts.hpp"

namespace seamscope {
namespace {

/// Returns its width.
double paintBadge(const Canvas& canvas, const QRectF& row, const QString& text, const char* ink,
                  const char* fill) {
  const QFont font = Canvas::font(38, QFont::Bold);
  const QRectF badge(row.topLeft(), QSizeF(std::max(200.0, Canvas::widthOf(text, font) + 64), row.height()));
  canvas.fill(badge, fill, 14);
  canvas.write(badge, text, font, ink, Qt::AlignHCenter);
  return badge.width();
}

/// Whole clauses go before letters do.
void writeClauses(const Canvas& canvas, const QRectF& box, QString text, const QFont& font,
                  const char* colour) {
  while (text.contains(" · ") && Canvas::widthOf(text, font) > box.width())
    text.truncate(text.lastIndexOf(" · "));
  canvas.write(box, text, font, colour);
}

QString jobText(const TourScene& scene, const Take& take) {
  const Outcome& outcome = take.outcome();
  QString text = toQString(jobLine(outcome.job, scene.blocks.empty()) + " · " + imageLine(outcome));
  if (take.overVariants) text.remove(toQString('/' + outcome.job.variant));
  if (scene.pass) text.prepend(describePass(scene.job, *scene.pass) + " of ");
  return text;
}

}  // namespace

void paintVerdict(const Canvas& canvas, const QRectF& row, const TourScene& scene, const Take& take) {
  if (!take.failure.isEmpty()) {
    paintBadge(canvas, row, QObject::tr("Not run"), "soft", "button");
    return;
  }
  const Outcome& outcome = take.outcome();
  const Verdict verdict = outcome.diagnosis.verdict;
  const auto tone = static_cast<std::size_t>(verdict);
  const double badge = paintBadge(canvas, row, toQString(verdictTitle(verdict)),
                                  std::array{"correct", "cool", "faulty"}.at(tone),
                                  std::array{"correctFill", "coolFill", "faultyFill"}.at(tone));
  QRectF upper(row.left() + badge + 28, row.top(), row.width() - badge - 28, 0.58 * row.height());
  QRectF lower(upper.left(), upper.bottom(), upper.width(), row.height() - upper.height());

  if (!outcome.job.counterparts) {
    const bool emulated = outcome.device.emulated;
    const QString time = scene.isSeries()       ? ""
                         : outcome.milliseconds ? toQString(duration(*outcome.milliseconds))
                                                : toQString(timeLine(outcome));
    const double timeWidth =
        canvas.write(upper, time, Canvas::font(38, QFont::DemiBold), "strong", Qt::AlignRight);
    const double deviceWidth =
        canvas.write(lower, emulated ? QObject::tr("emulated on the CPU") : toQString(outcome.device.name),
                     Canvas::font(23, QFont::Medium), emulated ? "accentText" : "muted", Qt::AlignRight);
    upper.adjust(0, 0, -timeWidth - 40, 0);
    lower.adjust(0, 0, -deviceWidth - 40, 0);
  }
  if (outcome.isDefect() && !outcome.diagnosis.findings.empty()) {
    const QString cause = toQString(outcome.diagnosis.findings.front().cause);
    upper.adjust(canvas.write(upper, cause, Canvas::font(31, QFont::DemiBold), "faulty") + 20, 0, 0, 0);
  }
  writeClauses(canvas, upper, take.summary(), Canvas::font(31), "text");
  writeClauses(canvas, lower, jobText(scene, take), Canvas::font(23), "muted");
}

}  // namespace seamscope
