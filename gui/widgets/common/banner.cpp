#include "gui/widgets/common/banner.hpp"

#include <QHBoxLayout>
#include <QToolButton>

#include "gui/model/window_wording.hpp"
#include "gui/widgets/common/labels.hpp"

namespace seamscope {

Banner::Banner() : message_(makeParagraph("")) {
  setObjectName("banner");
  message_->setObjectName("bannerMessage");
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* dismiss = new QToolButton;
  dismiss->setObjectName("dismiss");
  dismiss->setText(tr("Dismiss"));
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 5, 5, 5);
  row->addWidget(message_, 1);
  row->addWidget(dismiss);
  hide();
}

void Banner::showError(const QString& message) {
  showNote(message);
  setTone(*this, "error");
}

void Banner::showNote(const QString& message) {
  message_->setText(inWindowWording(message));
  setTone(*this, "note");
  show();
}

}  // namespace seamscope
