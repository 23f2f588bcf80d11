#include "gui/windows/workbench/header.hpp"

#include <QHBoxLayout>
#include <QMenuBar>
#include <QToolButton>

#include "gui/widgets/common/labels.hpp"

namespace seamscope {

Header::Header()
    : title_(makeLabel("title", "Seamscope")), menus_(new QMenuBar), row_(new QHBoxLayout(this)) {
  setObjectName("header");
  auto* logo = new QLabel;
  logo->setPixmap(QIcon(":/icons/seamscope.png").pixmap(24, 24));
  menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  row_->setContentsMargins(14, 6, 10, 6);
  row_->setSpacing(4);
  row_->addWidget(logo);
  title_->setContentsMargins(4, 0, 8, 0);
  row_->addWidget(groups_.emplace_back(title_));
  row_->addSpacing(4);
  row_->addWidget(menus_);
  row_->addStretch();
}

QMenu& Header::addMenu(const QString& title) {
  return *menus_->addMenu(title);
}

void Header::addButtons(const QList<QAction*>& actions) {
  QWidget* group = groups_.emplace_back(new QWidget);
  auto* buttons = new QHBoxLayout(group);
  buttons->setContentsMargins(8, 0, 0, 0);
  buttons->setSpacing(3);
  row_->addWidget(group);
  for (QAction* action : actions) {
    action->setToolTip(QString("%1 (%2)").arg(action->text().remove('&'),
                                              action->shortcut().toString(QKeySequence::NativeText)));
    auto* button = new QToolButton;
    button->setObjectName(action->objectName() + "Button");
    action->setIconVisibleInMenu(false);
    button->setDefaultAction(action);
    buttons->addWidget(button);
  }
}

void Header::addSpareButton(QAction* action) {
  addButtons({action});
  std::rotate(groups_.begin() + 1, groups_.end() - 1, groups_.end());
}

void Header::resizeEvent(QResizeEvent* /*event*/) {
  const auto widthOf = [this](const QWidget* group) { return group->sizeHint().width() + row_->spacing(); };
  int needed = row_->sizeHint().width();
  for (const QWidget* group : groups_) needed += group->isHidden() ? widthOf(group) : 0;
  for (QWidget* group : groups_) {
    const bool fits = needed <= width();
    group->setVisible(fits);
    if (!fits) needed -= widthOf(group);
  }
}

}  // namespace seamscope
