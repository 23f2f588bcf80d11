#include "gui/findings/fix_page.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "gui/findings/diff_view.hpp"
#include "gui/labels.hpp"

namespace seamscope {

FixPage::FixPage(ShownFix& fix) {
  setObjectName("fixPage");
  setAttribute(Qt::WA_StyledBackground);
  auto* title = new ElidedLabel("muted");
  title->setObjectName("fixTitle");
  auto* source = new QPushButton(tr("Source"));
  source->setObjectName("leaveDifference");
  source->setToolTip(tr("Stay with the fixed twin, and show its file"));
  auto* back = new QPushButton;
  back->setObjectName("backToFaulty");
  auto* difference = new DiffView;

  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(14, 4, 10, 8);
  bar->setSpacing(6);
  bar->addWidget(title, 1);
  bar->addWidget(source);
  bar->addWidget(back);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(bar);
  column->addWidget(difference, 1);

  connect(source, &QPushButton::clicked, this, &FixPage::sourceWanted);
  connect(back, &QPushButton::clicked, &fix, &ShownFix::toggle);
  connect(&fix, &ShownFix::ready, difference, &DiffView::showFix);
  connect(&fix, &ShownFix::shownChanged, this, [=, &fix] {
    title->setLine(fix.title());
    back->setText(fix.toggleText());
    difference->showFix({});
  });
}

}  // namespace seamscope
