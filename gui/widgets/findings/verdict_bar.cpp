#include "gui/widgets/findings/verdict_bar.hpp"

#include <QBoxLayout>
#include <QToolButton>

#include "core/support/text.hpp"
#include "gui/model/window_wording.hpp"
#include "gui/widgets/findings/statement.hpp"

namespace seamscope {

VerdictBar::VerdictBar(const Session& session)
    : session_(session),
      badge_(makeLabel("")),
      headline_(new ElidedLabel("")),
      explanation_(new ElidedLabel("muted")),
      count_(makeLabel("muted")),
      toggle_(new QToolButton) {
  setObjectName("verdictBar");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  badge_->setObjectName("verdictBadge");
  badge_->setAlignment(Qt::AlignCenter);
  headline_->setObjectName("differenceLine");
  explanation_->setObjectName("explanation");
  count_->setObjectName("findingCount");
  toggle_->setObjectName("foldFindings");
  toggle_->setIconSize({11, 11});
  auto* lines = new QVBoxLayout;
  lines->setSpacing(2);
  lines->addWidget(headline_);
  lines->addWidget(explanation_);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 8, 8, 7);
  row->addWidget(badge_);
  row->addSpacing(6);
  row->addLayout(lines, 1);
  row->addWidget(count_);
  row->addWidget(toggle_);
  setFindingsShown(false);
  refresh();
  connect(toggle_, &QToolButton::clicked, this, &VerdictBar::toggleWanted);
  connect(&session, &Session::stateChanged, this, [this] {
    if (session_.state() != Session::State::Starting) refresh();
  });
}

void VerdictBar::setFindingsShown(bool shown) {
  explanation_->setHidden(shown);
  toggle_->setIcon(QIcon(shown ? ":/icons/down.png" : ":/icons/up.png"));
  toggle_->setAccessibleName(shown ? tr("Hide the findings") : tr("Show the findings"));
  toggle_->setToolTip(toggle_->accessibleName() + " (F8)");
}

void VerdictBar::refresh() {
  const Statement statement = statementOf(session_);
  const Outcome* outcome = session_.outcome();
  const std::span<const Finding> findings =
      outcome ? outcome->diagnosis.findings : std::span<const Finding>();
  QStringList brieflySaid;
  QStringList fullySaid;
  for (const Finding& finding : findings) {
    brieflySaid << toQString(nameOf(finding.cause)) + ": " + toQString(finding.message);
    fullySaid << brieflySaid.last();
    if (!finding.fix.empty()) fullySaid << tr("Fix: %1").arg(inWindowWording(finding.fix));
  }
  QStringList rest = QStringList{statement.summary} + statement.notes;
  rest.removeAll("");
  badge_->setText(statement.badge);
  setTone(*badge_, statement.tone);
  headline_->setLine(statement.headline);
  explanation_->setLine((brieflySaid + rest).join("  "));
  explanation_->setToolTip(plainToolTip((fullySaid + rest).join('\n')));
  count_->setText(findings.size() > 1 ? toQString(counted(findings.size(), "finding")) : "");
}

}  // namespace seamscope
