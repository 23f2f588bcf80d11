#include "gui/windows/workbench/report_splitter.hpp"

#include <QBoxLayout>

#include "gui/model/settings.hpp"
#include "gui/widgets/findings/verdict_bar.hpp"
#include "gui/windows/workbench/pages.hpp"

namespace seamscope {
namespace {

constexpr const char* findingsFoldedKey = "findings/folded";
constexpr const char* findingsHeightKey = "findings/height";
constexpr int lowestOpenReport = 130;

}  // namespace

ReportSplitter::ReportSplitter(const Session& session, Pages* pages, FindingsPanel* findings)
    : QSplitter(Qt::Vertical),
      pages_(pages),
      report_(new QFrame),
      verdict_(new VerdictBar(session)),
      findings_(findings),
      wanted_(!storedSetting(findingsFoldedKey).toBool()),
      chosenHeight_(storedSetting(findingsHeightKey).toInt()) {
  setObjectName("reportSplitter");
  report_->setObjectName("report");
  auto* column = new QVBoxLayout(report_);
  column->setContentsMargins(1, 1, 3, 1);
  column->setSpacing(0);
  column->addWidget(verdict_);
  column->addWidget(findings_, 1);
  findings_->hide();
  findings_->setMinimumHeight(1);  // a scroll area's own minimum is taller than one sentence
  addWidget(pages_);
  addWidget(report_);
  setChildrenCollapsible(false);
  setHandleWidth(10);
  setStretchFactor(0, 1);

  connect(this, &QSplitter::splitterMoved, this, [this] {
    chosenHeight_ = report_->height();
    insisted_ = true;
  });
  connect(verdict_, &VerdictBar::toggleWanted, this, [this] { setShowsFindings(!showsFindings()); });
  connect(findings_, &FindingsPanel::refreshed, this, [this] {
    const bool isBrief = findings_->heightWithoutFindings(width()).has_value();
    if (std::exchange(isBrief_, isBrief) || isBrief) arrange();
  });
  connect(pages_, &Pages::currentChanged, this, [this] {
    insisted_ = false;
    arrange();
  });
}

void ReportSplitter::setShowsFindings(bool shown) {
  wanted_ = insisted_ = shown;
  if (!shown && findings_->isAncestorOf(window()->focusWidget())) pages_->takeFocus();
  arrange();
}

void ReportSplitter::remember() const {
  storeSetting(findingsFoldedKey, !wanted_);
  storeSetting(findingsHeightKey, chosenHeight_);
}

void ReportSplitter::reset() {
  wanted_ = true;
  insisted_ = false;
  chosenHeight_ = 0;
  arrange();
}

QSize ReportSplitter::minimumSizeHint() const {
  // This is the height with the findings folded away, so that a dock can take their room.
  return pages_->minimumSize() + QSize(0, handleWidth() + 4 * fontMetrics().height());
}

void ReportSplitter::resizeEvent(QResizeEvent* event) {
  QSplitter::resizeEvent(event);
  arrange();
}

int ReportSplitter::usualHeight() const {
  constexpr int usualLetters = 640;
  constexpr int linesOfTrim = 10;
  const int lines = usualLetters * fontMetrics().averageCharWidth() / std::max(width(), 1);
  return std::max((linesOfTrim + lines) * fontMetrics().height(), height() / 4);
}

void ReportSplitter::arrange() {
  // Narrow views have no use for much height.
  const int forPages =
      chosenHeight_ > 0 && insisted_ ? pages_->minimumHeight() : std::min(380, width() * 3 / 5);
  const int spare = height() - handleWidth() - forPages;
  const bool open = wanted_ && (insisted_ || (spare >= lowestOpenReport && pages_->showsViews()));
  const bool changes = open != showsFindings();
  if (changes) {
    findings_->setVisible(open);
    verdict_->setFindingsShown(open);
    verdict_->layout()->invalidate();
    report_->layout()->setContentsMargins(1, 1, 3, open ? 6 : 1);
  }
  const int folded = verdict_->sizeHint().height() + 2 * (1 + report_->frameWidth());
  const int wanted = chosenHeight_ > 0 ? chosenHeight_ : usualHeight();
  int tall = open ? std::max(std::min(wanted, spare), lowestOpenReport) : folded;
  constexpr int trim = 14;
  if (open && isBrief_)
    tall = std::min(tall, folded + trim + findings_->heightWithoutFindings(width() - trim).value_or(tall));
  report_->setMinimumHeight(std::min(tall, lowestOpenReport));
  report_->setMaximumHeight(open ? QWIDGETSIZE_MAX : folded);
  handle(1)->setEnabled(open);
  setSizes({height() - handleWidth() - tall, tall});
  if (changes) emit findingsShownChanged();
}

}  // namespace seamscope
