#include "gui/widgets/findings/statement.hpp"

#include "core/replay/program_report.hpp"
#include "core/report/text_report.hpp"
#include "core/support/text.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/readout.hpp"
#include "gui/model/window_wording.hpp"
#include "gui/widgets/common/labels.hpp"

namespace seamscope {
namespace {

Statement ofFailure(const Session& session, const QString& name) {
  const QString badge = Session::tr("Not run");
  const KernelSummary& kernel = session.kernel();
  if (!kernel.errors.empty()) {
    const auto& [place, text] = kernel.errors.front();
    return {badge, "", Session::tr("%1 does not compile").arg(name),
            place.line > 0 ? Session::tr("Line %1: %2").arg(place.line).arg(inWindowWording(text))
                           : inWindowWording(text)};
  }
  std::vector<BoundValue> values = kernel.constants;
  values.insert(values.end(), kernel.referenceArguments.begin(), kernel.referenceArguments.end());
  if (kernel.call) values.insert(values.end(), kernel.call->arguments.begin(), kernel.call->arguments.end());
  for (const BoundStep& step : kernel.steps)
    values.insert(values.end(), step.arguments.begin(), step.arguments.end());
  std::vector<std::string> unknown;
  for (const BoundValue& value : values) {
    if (value.isUnknown()) unknown.push_back(value.name);
  }
  if (unknown.empty() || !session.failure().contains("needs a value"))
    return {badge, "", Session::tr("%1 could not run").arg(name), inWindowWording(session.failure())};
  return {badge, "", Session::tr("%1 needs a value for %2").arg(name, toQString(listed(unknown))),
          Session::tr("Type the value in the marked field: a number, a list such as [1, 2, 1], or a buffer "
                      "such as in or scratch. Kernel → Add an Input File gives it a file.")};
}

QString whyNoDefect(const Outcome& outcome) {
  const bool onCpu =
      !outcome.kernel && outcome.job.abilities().runsKernel && !outcome.job.abilities().fromCapture;
  QString text =
      !outcome.hasReference ? Session::tr("The kernel gives the same picture however it is run.")
      : outcome.diagnosis.verdict == Verdict::Match
          ? Session::tr("Every %1 equals the %2.")
                .arg(outcome.evidence.comparison.judged ? Session::tr("judged pixel") : Session::tr("pixel"),
                     onCpu ? Session::tr("CPU reference") : Session::tr("reference"))
          : Session::tr("Differences of up to %1 count as rounding.")
                .arg(toQString(brief(outcome.evidence.comparison.reference.tolerance)));
  if (outcome.evidence.trace)
    text += Session::tr(
        " A trace of the kernel's memory accesses found no race, divergent barrier, uninitialised read or "
        "out-of-bounds access.");
  return text;
}

Statement ofProgram(const ProgramOutcome& program) {
  const bool isClean = program.findings.empty() && !program.capture().programFailed();
  Statement said{toQString(titleOf(program)), isClean ? "match" : "defect", toQString(headlineOf(program))};
  if (program.findings.empty())
    said.summary = Session::tr(
        "Not checked: the kernels' arithmetic, and what the host does with the result after the download.");
  for (const std::string& note : program.notes) said.notes << inWindowWording(note);
  return said;
}

Statement ofOutcome(const Session& session, const Outcome& outcome) {
  if (const ProgramOutcome* program = programIn(outcome.job)) return ofProgram(*program);
  const Verdict verdict = outcome.diagnosis.verdict;
  Statement said{toQString(verdictTitle(outcome)), toQString(nameOf(verdict)),
                 toQString(differenceLine(outcome))};
  if (const auto& judged = outcome.evidence.comparison.judged)
    said.headline.prepend(Session::tr("In %1: ").arg(toQString(regionLine(*judged))));
  if (session.pass())
    said.headline.prepend(Session::tr("In %1: ").arg(describePass(session.job(), *session.pass())));
  QStringList sentences;
  if (outcome.variation.runs > 1) sentences << toQString(variationLine(outcome.variation)) + '.';
  if (outcome.diagnosis.findings.empty()) sentences << whyNoDefect(outcome);
  said.summary = sentences.join(' ');
  for (const std::string& note : outcome.notes) said.notes << inWindowWording(note);
  return said;
}

}  // namespace

Statement statementOf(const Session& session) {
  const QString name = toQString(session.job().workload->name());
  switch (session.state()) {
    case Session::State::Starting:
      break;
    case Session::State::Running:
      return {Session::tr("Running"), "", Session::tr("Waiting for the verdict"),
              Session::tr("Esc cancels.")};
    case Session::State::Cancelled:
      return {Session::tr("Cancelled"), "", Session::tr("%1 was stopped").arg(name),
              Session::tr("F5 runs it again.")};
    case Session::State::Failed:
      return ofFailure(session, name);
    case Session::State::Finished:
      return ofOutcome(session, *session.outcome());
  }
  return {Session::tr("Starting")};
}

}  // namespace seamscope
