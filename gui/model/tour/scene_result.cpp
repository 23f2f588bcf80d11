#include "gui/model/tour/scene_result.hpp"

#include <QStringList>

#include "core/replay/program_report.hpp"
#include "core/report/sweep_memory.hpp"
#include "core/report/sweep_report.hpp"
#include "core/report/text_report.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

const CapturedBuffer* SceneResult::buffer() const {
  return hasOutcome() ? outcome().job.workload.as<CapturedBuffer>() : nullptr;
}

const ProgramEvent* SceneResult::event() const {
  return buffer() != nullptr ? &buffer()->program->capture().events.at(eventIndex) : nullptr;
}

const Outcome& SceneResult::outcome() const {
  const auto verdict = [](const JobResult& jobResult) { return jobResult.swept.outcome.diagnosis.verdict; };
  return std::ranges::max_element(jobs, {}, verdict)->swept.outcome;
}

Sweep SceneResult::sweep() const {
  Sweep all;
  for (const JobResult& jobResult : jobs) all.push_back(jobResult.swept);
  return all;
}

QString SceneResult::summary() const {
  if (jobs.empty()) return "";
  if (buffer() != nullptr) return toQString(headlineOf(*buffer()->program));
  if (jobs.front().warp && !overVariants && !outcome().isDefect()) {
    const std::string cost = sweepMemorySummary(sweep());
    if (!cost.empty()) return toQString(cost).chopped(1);
  }
  if (jobs.front().label.isEmpty()) return toQString(differenceLine(outcome()));
  if (!overVariants) return toQString(sweepSummary(sweep()));
  QStringList wrong;
  for (const JobResult& jobResult : jobs) {
    if (jobResult.swept.outcome.isDefect()) wrong << jobResult.label;
  }
  return wrong.isEmpty() ? QObject::tr("Every variant agrees with the CPU reference")
                         : QObject::tr("Wrong: %1").arg(wrong.join(", "));
}

}  // namespace seamscope
