#include "gui/stage/take.hpp"

#include <QStringList>
#include "core/report/sweep_report.hpp"
#include "core/report/text_report.hpp"
#include "gui/labels.hpp"

namespace seamscope {

const Outcome& Take::outcome() const {
  const auto verdict = [](const Shot& shot) { return shot.swept.outcome.diagnosis.verdict; };
  return std::ranges::max_element(shots, {}, verdict)->swept.outcome;
}

Sweep Take::sweep() const {
  Sweep all;
  for (const Shot& shot : shots) all.push_back(shot.swept);
  return all;
}

QString Take::summary() const {
  if (shots.front().label.isEmpty()) return toQString(differenceLine(outcome()));
  if (!overVariants) return toQString(sweepSummary(sweep()));
  QStringList wrong;
  for (const Shot& shot : shots) {
    if (shot.swept.outcome.isDefect()) wrong << shot.label;
  }
  return wrong.isEmpty() ? QObject::tr("Every variant agrees with the CPU reference")
                         : QObject::tr("Wrong: %1").arg(wrong.join(", "));
}

}  // namespace seamscope
