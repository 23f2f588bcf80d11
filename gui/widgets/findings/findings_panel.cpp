#include "gui/widgets/findings/findings_panel.hpp"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollBar>

#include <QToolButton>
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/findings/finding_card.hpp"
#include "gui/widgets/findings/statement.hpp"

namespace seamscope {

FindingsPanel::FindingsPanel(const Session& session, FindingSelection& findingSelection, ShownFix& fix)
    : session_(session),
      findingSelection_(findingSelection),
      fix_(fix),
      summary_(makeSelectableParagraph("")),
      toggleFix_(new QPushButton),
      notes_(makeSelectableParagraph("muted")),
      cardColumn_(new QVBoxLayout) {
  setObjectName("findings");
  setAccessibleName(tr("Findings"));
  setWidgetResizable(true);
  setFocusPolicy(Qt::TabFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  summary_->setObjectName("findingsSummary");
  notes_->setObjectName("findingsNotes");
  toggleFix_->setObjectName("toggleFixButton");
  for (QLabel* text : {summary_, notes_}) text->setContentsMargins(4, 2, 4, 0);

  auto* contents = new QWidget;
  contents->setObjectName("panelContents");
  contents->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // gives way to the scroll bar
  auto* column = new QVBoxLayout(contents);
  column->setContentsMargins(8, 0, 6, 2);
  column->setSpacing(6);
  column->addLayout(cardColumn_);
  column->addWidget(summary_);
  column->addWidget(notes_);
  column->addWidget(toggleFix_, 0, Qt::AlignLeft);
  column->addStretch(1);
  setWidget(contents);

  connect(&session, &Session::stateChanged, this, &FindingsPanel::refresh);
  connect(&findingSelection, &FindingSelection::changed, this, &FindingsPanel::showStates);
  connect(&findingSelection, &FindingSelection::chose, this, &FindingsPanel::revealChosen);
  connect(&fix, &ShownFix::changed, this, &FindingsPanel::showStates);
  connect(toggleFix_, &QPushButton::clicked, this, [this] {
    setFocus();  // the button is about to go
    fix_.toggle();
  });
  notes_->hide();
  showStates();
}

void FindingsPanel::takeFocus() {
  cards_.empty() ? setFocus() : cards_.front()->setFocus();
}

std::optional<int> FindingsPanel::heightWithoutFindings(int width) const {
  if (!cards_.empty()) return std::nullopt;
  widget()->layout()->invalidate();
  return std::max(widget()->heightForWidth(width), 0);
}

void FindingsPanel::refresh() {
  if (session_.state() == Session::State::Starting) return;
  const std::span<const Finding> findings = findingSelection_.findings();
  for (; cards_.size() > findings.size(); cards_.pop_back()) {
    if (cards_.back()->focusWidget() != nullptr && cards_.back()->focusWidget()->hasFocus()) setFocus();
    delete cards_.back();
  }
  while (cards_.size() < findings.size()) addCard();
  for (std::size_t index = 0; index < findings.size(); ++index) cards_[index]->showFinding(findings[index]);

  // Cards and links are made after the rest of the window, so Tab would reach them last.
  QWidget* previous = this;
  for (FindingCard* card : cards_) {
    setTabOrder(std::exchange(previous, card), card);
    for (QToolButton* button : card->findChildren<QToolButton*>())
      setTabOrder(std::exchange(previous, button), button);
  }

  const Statement statement = statementOf(session_);
  summary_->setText(statement.summary);
  summary_->setHidden(statement.summary.isEmpty());
  notes_->setText(statement.notes.join('\n'));
  notes_->setHidden(statement.notes.isEmpty());
  if (!session_.isLooping()) verticalScrollBar()->setValue(0);
  showStates();
  if (session_.state() != Session::State::Running) emit refreshed();
}

void FindingsPanel::addCard() {
  const std::size_t index = cards_.size();
  FindingCard* card = cards_.emplace_back(new FindingCard);
  cardColumn_->addWidget(card);
  card->show();
  connect(card, &FindingCard::chooseWanted, this, [this, index](bool chosen) {
    chosen ? findingSelection_.choose(index) : findingSelection_.dismiss();
  });
  connect(card, &FindingCard::stepWanted, this, [this, index](int direction) {
    const std::size_t next =
        std::min(direction > 0 ? index + 1 : std::max<std::size_t>(index, 1) - 1, cards_.size() - 1);
    cards_[next]->setFocus();
    findingSelection_.choose(next);
  });
  connect(card, &FindingCard::mapWanted, this, [this, index](bool shown) {
    if (index < findingSelection_.findings().size() &&
        findingSelection_.mappable() != &findingSelection_.findings()[index])
      findingSelection_.choose(index);
    findingSelection_.setMapShown(shown);
  });
  connect(card, &FindingCard::placeChosen, this, [this, index](const SourcePlace& place) {
    if (index < findingSelection_.findings().size() &&
        findingSelection_.chosen() != &findingSelection_.findings()[index])
      findingSelection_.choose(index);
    emit placeChosen(place);
  });
  connect(card, &FindingCard::fixWanted, this, [this] {
    setFocus();
    fix_.toggle();
  });
}

void FindingsPanel::showStates() {
  const std::span<const Finding> findings = findingSelection_.findings();
  const bool offersFix = fix_.canToggle() && !fix_.isShown();
  for (std::size_t index = 0; index < std::min(cards_.size(), findings.size()); ++index) {
    cards_[index]->showState(&findings[index] == findingSelection_.chosen(),
                             &findings[index] == findingSelection_.mapped(), index == 0 && offersFix);
  }
  toggleFix_->setText(fix_.toggleText());
  toggleFix_->setVisible(cards_.empty() && fix_.canToggle() && session_.outcome() != nullptr);
}

void FindingsPanel::revealChosen() {
  const auto index =
      static_cast<std::size_t>(findingSelection_.chosen() - findingSelection_.findings().data());
  const QRect place = cards_.at(index)->geometry();
  const int top = verticalScrollBar()->value();
  // One that is clicked stays under the pointer.
  if (!cards_[index]->underMouse() && (place.top() < top || place.bottom() > top + viewport()->height()))
    verticalScrollBar()->setValue(place.top());
}

}  // namespace seamscope
