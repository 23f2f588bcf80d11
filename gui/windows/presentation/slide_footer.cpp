#include "core/capture/descriptions.hpp"
#include "core/plan/launches.hpp"
#include "core/replay/program_report.hpp"
#include "core/report/text_report.hpp"
#include "core/support/text.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/readout.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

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

/// A text that is too long loses whole clauses before it loses letters.
void writeClauses(const Canvas& canvas, const QRectF& box, QString text, const QFont& font,
                  const char* colour) {
  while (text.contains(" · ") && Canvas::widthOf(text, font) > box.width())
    text.truncate(text.lastIndexOf(" · "));
  canvas.write(box, text, font, colour);
}

QString jobText(const TourScene& scene, const SceneResult& result) {
  if (const CapturedBuffer* buffer = result.buffer()) {
    return QObject::tr("%1 · %2 after event %3 · %4")
        .arg(toQString(buffer->name()), toQString(buffer->judgedBuffer()),
             QString::number(buffer->shown.event), toQString(describe(buffer->shownShape)));
  }
  const Outcome& outcome = result.outcome();
  QString text = toQString(jobLine(outcome, scene.blocks.empty()) + " · " + imageLine(outcome));
  // The report spells a block as it is typed; a slide spells it like the image's size beside it.
  text.replace(toQString(blockText(outcome.used.block) + " blocks"),
               toQString(blockName(outcome.used.block) + " blocks"));
  if (result.overVariants) text.remove(toQString('/' + variantOf(outcome.job).name));
  if (scene.pass) text.prepend(describePass(scene.job, *scene.pass) + " of ");
  return text;
}

/// An emulator's time says nothing about a GPU's, so an audience is not given it.
QString timeText(const TourScene& scene, const Outcome& outcome) {
  if (scene.isSeries() || !outcome.job.abilities().runsKernel) return "";
  if (!outcome.milliseconds()) return toQString(timeLine(outcome));
  return outcome.device.emulated ? "" : toQString(duration(*outcome.milliseconds()));
}

}  // namespace

double paintDevice(const Canvas& canvas, const QRectF& row, const SceneResult& result, Qt::Alignment side) {
  const Outcome& outcome = result.outcome();
  if (!outcome.job.abilities().runsKernel && result.buffer() == nullptr) return 0;
  const bool emulated = outcome.device.emulated;
  return canvas.write(row, emulated ? QObject::tr("emulated on the CPU") : toQString(outcome.device.name),
                      Canvas::font(23, QFont::Medium), emulated ? "accentText" : "muted", side);
}

void paintVerdict(const Canvas& canvas, const QRectF& row, const TourScene& scene,
                  const SceneResult& result) {
  if (!result.failure.isEmpty()) {
    paintBadge(canvas, row, QObject::tr("Not run"), "soft", "button");
    return;
  }
  const Outcome& outcome = result.outcome();
  const auto tone = static_cast<std::size_t>(outcome.diagnosis.verdict);
  const double badge = paintBadge(
      canvas, row,
      toQString(result.buffer() != nullptr ? titleOf(*result.buffer()->program) : verdictTitle(outcome)),
      std::array{"correct", "cool", "faulty"}.at(tone),
      std::array{"correctFill", "coolFill", "faultyFill"}.at(tone));
  QRectF upper(row.left() + badge + 28, row.top(), row.width() - badge - 28, 0.58 * row.height());
  QRectF lower(upper.left(), upper.bottom(), upper.width(), row.height() - upper.height());
  const double time = canvas.write(upper, timeText(scene, outcome), Canvas::font(38, QFont::DemiBold),
                                   "strong", Qt::AlignRight);
  upper.adjust(0, 0, -time - 40, 0);
  lower.adjust(0, 0, -paintDevice(canvas, lower, result) - 40, 0);
  if (outcome.isDefect() && !outcome.diagnosis.findings.empty()) {
    const QString cause = toQString(nameOf(outcome.diagnosis.findings.front().cause));
    upper.adjust(canvas.write(upper, cause, Canvas::font(31, QFont::DemiBold), "faulty") + 20, 0, 0, 0);
  }
  writeClauses(canvas, upper, result.summary(), Canvas::font(31), "text");
  writeClauses(canvas, lower, jobText(scene, result), Canvas::font(23), "muted");
}

}  // namespace seamscope
