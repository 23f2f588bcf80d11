#include "gui/widgets/findings/finding_card.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QGridLayout>
#include <QKeyEvent>
#include <QToolButton>

#include "core/capture/descriptions.hpp"
#include "gui/model/window_wording.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

QToolButton* makeCardButton(const char* name, const QString& text, const QString& tip) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(text);
  button->setToolTip(plainToolTip(tip));
  return button;
}

}  // namespace

PlaceList::PlaceList() : grid_(new QGridLayout(this)) {
  grid_->setContentsMargins({});
  grid_->setHorizontalSpacing(4);
  grid_->setVerticalSpacing(0);
  grid_->setColumnStretch(1, 1);
}

void PlaceList::showPlacesOf(const Finding& finding) {
  constexpr int widestLink = 200;
  places_ = finding.places;
  for (; rows_.size() > places_.size(); rows_.pop_back()) {
    delete rows_.back().first;
    delete rows_.back().second;
  }
  while (rows_.size() < places_.size()) addRow();
  for (std::size_t row = 0; row < places_.size(); ++row) {
    const auto [link, action] = rows_[row];
    link->setText(link->fontMetrics()
                      .elidedText(toQString(shortPlace(places_[row].source)), Qt::ElideMiddle, widestLink)
                      .replace('&', "&&"));
    link->setToolTip(plainToolTip(toQString(places_[row].source.file)));
    action->setText(toQString(places_[row].access));
  }
  setHidden(places_.empty());
}

void PlaceList::addRow() {
  const std::size_t row = rows_.size();
  const auto [link, action] = rows_.emplace_back(new QToolButton, makeSelectableParagraph("muted"));
  link->setObjectName("findingPlace");
  link->setCursor(Qt::PointingHandCursor);
  link->setFont(theme::codeFont());
  action->setObjectName("findingAccess");
  grid_->addWidget(link, static_cast<int>(row), 0, Qt::AlignTop);
  grid_->addWidget(action, static_cast<int>(row), 1);
  link->show();
  action->show();
  connect(link, &QToolButton::clicked, this, [this, row] { emit chosen(SourcePlace(places_[row].source)); });
}

QStringList PlaceList::lines() const {
  QStringList all;
  for (std::size_t row = 0; row < places_.size(); ++row)
    all << (toQString(shortPlace(places_[row].source)) + ": " + rows_[row].second->text());
  return all;
}

FindingCard::FindingCard()
    : cause_(makeLabel("")),
      evidence_(makeLabel("")),
      message_(makeText("findingMessage", "")),
      consequences_(makeText("findingConsequences", "muted")),
      fix_(makeText("findingFix", "")),
      fixBox_(new QFrame),
      choose_(makeCardButton("chooseFinding", tr("Show Me"),
                             tr("Zoom to an example, and mark the source lines involved (Y)"))),
      map_(makeCardButton(
          "findingMap", tr("Where It Can Go Wrong"),
          tr("Mark every pixel that this defect can affect, even if it came out right in this run (V)"))),
      showFix_(makeCardButton("findingShowFix", tr("Show the Fix"),
                              tr("Run the fixed twin, which is the same kernel without the mistake, and show "
                                 "how their sources differ (U)"))),
      columns_(new QBoxLayout(QBoxLayout::TopToBottom)),
      seen_(new QVBoxLayout),
      advice_(new QVBoxLayout),
      places_(new PlaceList) {
  setObjectName("finding");
  setFocusPolicy(Qt::StrongFocus);
  cause_->setObjectName("findingCause");
  evidence_->setObjectName("findingEvidence");
  fixBox_->setObjectName("fixBox");
  choose_->setCheckable(true);
  map_->setCheckable(true);
  layOut();
  connect(choose_, &QToolButton::clicked, this, &FindingCard::chooseWanted);
  connect(map_, &QToolButton::clicked, this, &FindingCard::mapWanted);
  connect(showFix_, &QToolButton::clicked, this, &FindingCard::fixWanted);
  connect(places_, &PlaceList::chosen, this, &FindingCard::placeChosen);
}

QLabel* FindingCard::makeText(const char* name, const char* role) {
  QLabel* label = makeSelectableParagraph(role);
  label->setObjectName(name);
  label->installEventFilter(this);
  return label;
}

void FindingCard::layOut() {
  auto* head = new QHBoxLayout;
  head->setSpacing(4);
  head->addWidget(cause_);
  head->addSpacing(4);
  head->addWidget(evidence_, 0, Qt::AlignVCenter);
  head->addStretch();
  for (QToolButton* button : {choose_, map_, showFix_}) head->addWidget(button);

  auto* remedy = new QHBoxLayout(fixBox_);
  remedy->setContentsMargins(10, 6, 10, 6);
  remedy->setSpacing(8);
  QLabel* word = makeLabel("verdict", tr("Fix"));
  setTone(*word, "match");
  remedy->addWidget(word, 0, Qt::AlignTop);
  remedy->addWidget(fix_, 1);

  seen_->addWidget(message_);
  advice_->addWidget(fixBox_);
  advice_->addWidget(places_);
  advice_->addWidget(consequences_);
  for (QVBoxLayout* part : {seen_, advice_}) {
    part->setSpacing(6);
    part->addStretch();
    columns_->addLayout(part);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 6, 8, 8);
  column->setSpacing(5);
  column->addLayout(head);
  column->addLayout(columns_);
}

void FindingCard::showFinding(const Finding& finding) {
  cause_->setText(toQString(nameOf(finding.cause)));
  evidence_->setText(finding.proven ? tr("proven") : tr("pattern"));
  evidence_->setToolTip(
      finding.proven
          ? tr("Seamscope saw this happen while the code ran.")
          : tr("This cause is inferred from the pattern of wrong pixels. It was not seen directly."));
  setTone(*evidence_, finding.proven ? "proven" : "");
  message_->setText((finding.event ? tr("Event %1: ").arg(*finding.event) : "") + toQString(finding.message));
  fix_->setText(inWindowWording(finding.fix));
  fixBox_->setHidden(finding.fix.empty());
  QStringList sentences;
  for (const std::string& sentence : finding.consequences) sentences << inWindowWording(sentence);
  consequences_->setText(sentences.join(' '));
  consequences_->setHidden(sentences.isEmpty());
  choose_->setVisible(finding.example || !finding.outlines.empty() || !finding.places.empty());
  map_->setHidden(finding.map.empty());
  setAccessibleName(cause_->text());
  setAccessibleDescription(message_->text());
  places_->showPlacesOf(finding);
  for (QLabel* action : places_->findChildren<QLabel*>()) action->installEventFilter(this);
}

void FindingCard::showState(bool chosen, bool mapped, bool offersFix) {
  setTone(*this, chosen ? "chosen" : "");
  choose_->setChecked(chosen);
  map_->setChecked(mapped);
  showFix_->setVisible(offersFix);
}

void FindingCard::copy() const {
  QStringList lines{QString("%1 (%2)  %3").arg(cause_->text(), evidence_->text(), message_->text())};
  lines << places_->lines();
  lines << consequences_->text() << (fix_->text().isEmpty() ? "" : tr("Fix: %1").arg(fix_->text()));
  lines.removeAll("");
  QApplication::clipboard()->setText(lines.join('\n'));
}

bool FindingCard::event(QEvent* event) {
  if (claimsCopyKey(*event)) return true;
  if (event->type() == QEvent::MouseButtonRelease &&
      static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
    emit chooseWanted(true);
  return QFrame::event(event);
}

bool FindingCard::eventFilter(QObject* watched, QEvent* event) {
  const bool clicked = event->type() == QEvent::MouseButtonRelease &&
                       static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton;
  if (clicked && !static_cast<QLabel*>(watched)->hasSelectedText()) {
    setFocus();
    emit chooseWanted(true);
  }
  return false;
}

void FindingCard::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (event->matches(QKeySequence::Copy)) return copy();
  if (key == Qt::Key_Down || key == Qt::Key_Up) return emit stepWanted(key == Qt::Key_Down ? 1 : -1);
  if (hasFocus() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
    return emit chooseWanted(!choose_->isChecked());
  QFrame::keyPressEvent(event);
}

void FindingCard::resizeEvent(QResizeEvent* /*event*/) {
  // A wide card has two columns, since very long lines are hard to read and height is scarce.
  const bool wide = width() > 118 * fontMetrics().averageCharWidth();
  columns_->setDirection(wide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  columns_->setSpacing(wide ? 16 : 6);
  columns_->setStretch(0, wide ? 7 : 0);
  columns_->setStretch(1, wide ? 8 : 0);
  if (QVBoxLayout* home = wide ? seen_ : advice_; home->indexOf(consequences_) < 0) {
    (wide ? advice_ : seen_)->removeWidget(consequences_);
    home->insertWidget(home->count() - 1, consequences_);
  }
  map_->setText(width() > 80 * fontMetrics().averageCharWidth() ? tr("Where It Can Go Wrong") : tr("Map"));
}

}  // namespace seamscope
