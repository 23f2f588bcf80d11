#include "gui/panels/header.hpp"

#include <QHBoxLayout>
#include <QMenuBar>
#include <QToolButton>

#include "gui/labels.hpp"

namespace seamscope {

Header::Header() : menus_(new QMenuBar), row_(new QHBoxLayout(this)) {
  setObjectName("header");
  auto* logo = new QLabel;
  logo->setPixmap(QIcon(":/icons/seamscope.png").pixmap(24, 24));
  menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  row_->setContentsMargins(14, 6, 10, 6);
  row_->setSpacing(4);
  row_->addWidget(logo);
  row_->addSpacing(4);
  row_->addWidget(makeLabel("title", "Seamscope"));
  row_->addSpacing(12);
  row_->addWidget(menus_);
  row_->addStretch();
}

QMenu& Header::addMenu(const QString& title) {
  return *menus_->addMenu(title);
}

void Header::addButtons(const QList<QAction*>& actions) {
  row_->addSpacing(16);
  for (QAction* action : actions) {
    action->setToolTip(QString("%1 (%2)").arg(action->text().remove('&'),
                                              action->shortcut().toString(QKeySequence::NativeText)));
    auto* button = new QToolButton;
    button->setObjectName(action->objectName() + "Button");
    button->setDefaultAction(action);
    row_->addWidget(button);
  }
}

}  // namespace seamscope
