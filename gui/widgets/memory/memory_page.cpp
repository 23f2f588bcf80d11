#include "gui/widgets/memory/memory_page.hpp"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

#include "core/memory/advice.hpp"
#include "core/memory/cost_text.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/widgets/memory/cost_listing.hpp"
#include "gui/widgets/memory/warp_picture.hpp"

namespace seamscope {

class MemoryPage::WarpView : public QWidget {
 public:
  std::optional<WarpPicture> picture;

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    if (picture) picture->paint(painter, rect());
  }
};

MemoryPage::MemoryPage(const Inspection& inspection, ProgramSession& program)
    : session_(inspection, program),
      title_(new ElidedLabel("")),
      state_(makeLabel("muted")),
      remark_(makeParagraph("muted")),
      trust_(new QPushButton(tr("Compile and Run It"))),
      listing_(new CostListing),
      warp_(new WarpView),
      caption_(makeSelectableParagraph("")),
      advice_(makeSelectableParagraph("")),
      facts_(makeSelectableParagraph("muted")),
      cards_(new QWidget) {
  for (const auto& [widget, name] :
       std::initializer_list<std::pair<QWidget*, const char*>>{{title_, "memoryTitle"},
                                                               {remark_, "memoryRemark"},
                                                               {trust_, "memoryTrust"},
                                                               {warp_, "warpView"},
                                                               {caption_, "warpCaption"},
                                                               {advice_, "memoryAdvice"},
                                                               {facts_, "memoryFacts"}})
    widget->setObjectName(name);
  remark_->setAlignment(Qt::AlignCenter);

  auto* listingCard = new QFrame;
  listingCard->setObjectName("memoryCard");
  auto* inside = new QVBoxLayout(listingCard);
  inside->setContentsMargins(8, 6, 8, 8);
  inside->addWidget(listing_);
  auto* cards = new QVBoxLayout(cards_);
  cards->setContentsMargins({});
  cards->setSpacing(10);
  cards->addWidget(listingCard, 4);
  cards->addWidget(makeWarpCard(), 5);
  for (QWidget* card : cards_->findChildren<QFrame*>("memoryCard"))
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(4, 0, 4, 0);
  heading->addWidget(title_, 1);
  heading->addWidget(state_);
  heading->addWidget(trust_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addLayout(heading);
  column->addWidget(cards_, 1);
  column->addWidget(remark_, 1);

  connect(&session_, &MemorySession::changed, this, &MemoryPage::refresh);
  connect(trust_, &QPushButton::clicked, &session_, &MemorySession::trust);
  connect(listing_, &QTreeWidget::currentItemChanged, this, &MemoryPage::showChosenLine);
  connect(listing_, &QTreeWidget::itemActivated, this, [this] {
    if (const LineCost* line = listing_->chosenLine()) emit placeChosen(line->place);
  });
  refresh();
}

QWidget* MemoryPage::makeWarpCard() {
  warp_->setFont(theme::smallFont());
  warp_->setAccessibleName(tr("One warp's accesses"));
  auto* words = new QWidget;
  words->setObjectName("panelContents");
  auto* sentences = new QVBoxLayout(words);
  sentences->setContentsMargins({});
  sentences->setSpacing(10);
  for (QLabel* label : {caption_, advice_, facts_}) sentences->addWidget(label);
  sentences->addStretch();
  auto* scroll = new QScrollArea;
  scroll->setWidget(words);
  scroll->setWidgetResizable(true);
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* card = new QFrame;
  card->setObjectName("memoryCard");
  auto* row = new QHBoxLayout(card);
  row->setContentsMargins(12, 12, 12, 8);
  row->setSpacing(16);
  row->addWidget(warp_, 2);
  row->addWidget(scroll, 1);
  return card;
}

void MemoryPage::takeFocus() {
  listing_->setFocus();
}

void MemoryPage::refresh() {
  const std::shared_ptr<const MemoryCost>& cost = session_.cost();
  const bool hasLines = cost && !cost->kernels.empty();
  const bool appears = hasLines && cards_->isHidden();
  cards_->setVisible(hasLines);
  remark_->setVisible(!hasLines);
  layout()->activate();  // a line can be scrolled to only once the listing has its size
  listing_->setCost(cost, session_.sources());
  if (appears && isVisible() && !focusWidget()) takeFocus();
  state_->setText(session_.isBusy() ? tr("Counting…") : hasLines ? tr("These are counts, not times") : "");
  trust_->setVisible(session_.awaitsTrust());
  remark_->setText(session_.awaitsTrust() ? tr("Counting compiles and runs the source in this capture. Do "
                                               "that only with a capture that you trust.")
                   : session_.isBusy()    ? ""
                   : cost && !hasLines    ? toQString(cost->gaps.at(0))
                                          : tr("There is no result yet."));
  showChosenLine();
}

void MemoryPage::showChosenLine() {
  const KernelCost* kernel = listing_->chosenKernel();
  title_->setLine(kernel != nullptr ? tr("Memory accesses of %1").arg(toQString(kernelTitle(*kernel)))
                                    : tr("Memory accesses"));
  warp_->picture.reset();
  warp_->update();
  if (kernel == nullptr) return;
  const QString caption = warp_->picture.emplace(*listing_->chosenLine()).caption();
  warp_->setAccessibleDescription(caption);
  QStringList advice;
  for (const std::string& each : adviceOn(*kernel)) advice << toQString(each);
  advice_->setText(advice.join("\n\n"));
  // The reason is given once.
  const QString reason = ": " + toQString(patternOf(*listing_->chosenLine()));
  caption_->setText(advice_->text().contains(reason) ? QString(caption).remove(reason) : caption);
  advice_->setVisible(!advice.isEmpty());
  QStringList facts{toQString(launchFacts(*kernel))};
  for (const std::string& gap : session_.cost()->gaps) facts << toQString(gap);
  facts_->setText(facts.join(' '));
}

}  // namespace seamscope
