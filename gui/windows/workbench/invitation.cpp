#include "gui/windows/workbench/invitation.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "gui/widgets/common/labels.hpp"

namespace seamscope {

Invitation::Invitation(const Workbench& workbench) {
  setObjectName("invitation");
  auto* title = new ElidedLabel("title");
  title->setLine(tr("Does your own image have stripes or seams?"));
  auto* hint = new ElidedLabel("muted");
  hint->setLine(tr("Below is a built-in example. Drop a .cu, .py or image file here, or:"));
  auto* words = new QVBoxLayout;
  words->setSpacing(0);
  words->addWidget(title);
  words->addWidget(hint);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 5, 6, 5);
  row->addLayout(words, 1);
  for (const auto& [action, text] : {std::pair{"runProgram", tr("Run Your Program…")},
                                     {"openKernel", tr("Open Your Kernel…")},
                                     {"compareFiles", tr("Compare Two Images…")}}) {
    auto* button = new QPushButton(text);
    button->setObjectName(QString("invitation:") + action);
    connect(button, &QPushButton::clicked, workbench.header.findChild<QAction*>(action), &QAction::trigger);
    row->addWidget(button);
  }
  auto* close = new QToolButton;
  close->setIcon(QIcon(":/icons/close.png"));
  close->setIconSize({10, 10});
  close->setAccessibleName(tr("Dismiss"));
  row->addWidget(close);

  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  const auto follow = [this, &session = workbench.session] {
    if (session.job().workload.as<FilterWorkload>() == nullptr || !session.document().path.isEmpty()) hide();
  };
  connect(&workbench.session, &Session::jobChanged, this, follow);
  connect(&workbench.session, &Session::documentChanged, this, follow);
  hide();
}

}  // namespace seamscope
