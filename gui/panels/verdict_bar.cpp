#include "gui/panels/verdict_bar.hpp"

#include <QGridLayout>

#include "core/report/text_report.hpp"
#include "core/support/text.hpp"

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
  const QString name = QString::fromStdString(job.filter + "/" + job.variant);
  switch (session_.state()) {
    case Session::State::Starting:
      return;
    case Session::State::Running:
      return showLines(tr("Running"), "", tr("Waiting for the verdict"), tr("Esc cancels."));
    case Session::State::Cancelled:
      return showLines(tr("Cancelled"), "", tr("%1 was stopped").arg(name), tr("F5 runs it again."));
    case Session::State::Failed:
      return showLines(tr("Not run"), "", tr("%1 could not run").arg(name), session_.failure());
    case Session::State::Finished:
      return showOutcome(*session_.outcome());
  }
}

void VerdictBar::showOutcome(const Outcome& outcome) {
  QStringList brieflySaid;
  QStringList fullySaid;
  for (const Finding& finding : outcome.diagnosis.findings) {
    brieflySaid << QString::fromStdString(finding.cause + ": " + finding.message);
    fullySaid << brieflySaid.last() << tr("Fix: %1").arg(QString::fromStdString(finding.fix));
  }
  for (const std::string& note : outcome.notes) {
    brieflySaid << QString::fromStdString(note);
    fullySaid << brieflySaid.last();
  }
  const Verdict verdict = outcome.diagnosis.verdict;
  if (brieflySaid.isEmpty()) {
    brieflySaid << (verdict == Verdict::Match
                        ? tr("Every pixel equals the CPU reference.")
                        : tr("Differences of up to %1 count as rounding.")
                              .arg(QString::fromStdString(brief(*outcome.job.tolerance))));
  }
  showLines(QString::fromStdString(verdictTitle(verdict)),
            QString::fromStdString(std::string(nameOf(verdict))),
            QString::fromStdString(differenceLine(outcome)), brieflySaid.join("  "));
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
