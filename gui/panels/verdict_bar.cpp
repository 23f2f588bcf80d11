#include "gui/panels/verdict_bar.hpp"

#include <QGridLayout>

#include "core/report/text_report.hpp"
#include "core/support/text.hpp"
#include "gui/inspector/pass_bar.hpp"

namespace seamscope {

VerdictBar::VerdictBar(const Session& session)
    : session_(session),
      badge_(makeLabel("")),
      headline_(new ElidedLabel("")),
      explanation_(new ElidedLabel("muted")) {
  setObjectName("verdictBar");
  badge_->setObjectName("verdictBadge");
  badge_->setAlignment(Qt::AlignCenter);
  headline_->setObjectName("differenceLine");
  explanation_->setObjectName("explanation");
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(10, 10, 12, 10);
  grid->setHorizontalSpacing(14);
  grid->setVerticalSpacing(2);
  grid->addWidget(badge_, 0, 0, 2, 1);
  grid->addWidget(headline_, 0, 1);
  grid->addWidget(explanation_, 1, 1);
  grid->setColumnStretch(1, 1);
  showLines(tr("Starting"), "", "", "");
  connect(&session, &Session::stateChanged, this, &VerdictBar::refresh);
}

void VerdictBar::refresh() {
  const Job& job = session_.job();
  const QString name = toQString(nameOf(job));
  switch (session_.state()) {
    case Session::State::Starting:
      return;
    case Session::State::Running:
      return showLines(tr("Running"), "", tr("Waiting for the verdict"), tr("Esc cancels."));
    case Session::State::Cancelled:
      return showLines(tr("Cancelled"), "", tr("%1 was stopped").arg(name), tr("F5 runs it again."));
    case Session::State::Failed:
      return showFailure(name);
    case Session::State::Finished:
      return showOutcome(*session_.outcome());
  }
}

void VerdictBar::showFailure(const QString& name) {
  const KernelSummary& kernel = session_.kernel();
  if (!kernel.errors.empty()) {
    const auto& [place, text] = kernel.errors.front();
    return showLines(
        tr("Not run"), "", tr("%1 does not compile").arg(name),
        place.line > 0 ? tr("Line %1: %2").arg(place.line).arg(toQString(text)) : toQString(text));
  }
  std::vector<BoundValue> values = kernel.constants;
  values.insert(values.end(), kernel.referenceArguments.begin(), kernel.referenceArguments.end());
  for (const BoundStep& step : kernel.steps)
    values.insert(values.end(), step.arguments.begin(), step.arguments.end());
  std::vector<std::string> unknown;
  for (const BoundValue& value : values) {
    if (value.isUnknown()) unknown.push_back(value.name);
  }
  if (unknown.empty() || !session_.failure().contains("needs a value"))
    return showLines(tr("Not run"), "", tr("%1 could not run").arg(name), session_.failure());
  showLines(tr("Not run"), "", tr("%1 needs a value for %2").arg(name, toQString(listed(unknown))),
            tr("Type it in the marked field: a number, a list such as [1, 2, 1], or a buffer such as in or "
               "scratch."));
}

void VerdictBar::showOutcome(const Outcome& outcome) {
  QStringList brieflySaid;
  QStringList fullySaid;
  for (const Finding& finding : outcome.diagnosis.findings) {
    brieflySaid << toQString(finding.cause + ": " + finding.message);
    fullySaid << brieflySaid.last() << tr("Fix: %1").arg(toQString(finding.fix));
  }
  for (const std::string& note : outcome.notes) {
    brieflySaid << toQString(note);
    fullySaid << brieflySaid.last();
  }
  const Verdict verdict = outcome.diagnosis.verdict;
  if (brieflySaid.isEmpty()) {
    brieflySaid << (verdict == Verdict::Match
                        ? tr("Every %1 equals the %2.")
                              .arg(outcome.evidence.comparison.judged ? tr("judged pixel") : tr("pixel"),
                                   outcome.kernel ? tr("reference") : tr("CPU reference"))
                        : tr("Differences of up to %1 count as rounding.")
                              .arg(toQString(brief(*outcome.job.tolerance))));
  }
  if (outcome.variation.runs > 1) {
    brieflySaid.prepend(toQString(variationLine(outcome.variation)) + '.');
    fullySaid.prepend(brieflySaid.first());
  }
  QString headline = toQString(differenceLine(outcome));
  if (const auto& judged = outcome.evidence.comparison.judged)
    headline.prepend(tr("In %1: ").arg(toQString(regionLine(*judged))));
  if (session_.pass()) headline.prepend(tr("In %1: ").arg(describePass(session_.job(), *session_.pass())));
  showLines(toQString(verdictTitle(verdict)), toQString(nameOf(verdict)), headline, brieflySaid.join("  "));
  explanation_->setToolTip(plainToolTip(fullySaid.join('\n')));
}

void VerdictBar::showLines(const QString& badge, const QString& tone, const QString& headline,
                           const QString& explanation) {
  badge_->setText(badge);
  setTone(*badge_, tone);
  headline_->setLine(headline);
  explanation_->setLine(explanation);
}

}  // namespace seamscope
