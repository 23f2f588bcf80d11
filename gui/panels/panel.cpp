#include "gui/panels/panel.hpp"

#include <QBoxLayout>
#include <QEvent>

namespace seamscope {
namespace {

bool isWheelField(const QObject& object) {
  return object.inherits("QAbstractSpinBox") || object.inherits("QComboBox");
}

}  // namespace

Panel::Panel() {
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(32 * fontMetrics().horizontalAdvance('0') + 48);
}

void Panel::setSections(const QList<QWidget*>& sections) {
  auto* contents = new QWidget;
  contents->setObjectName("panelContents");
  auto* column = new QVBoxLayout(contents);
  column->setContentsMargins(14, 12, 14, 12);
  column->setSpacing(16);
  for (QWidget* section : sections) column->addWidget(section);
  column->addStretch(1);
  contents->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // gives way to the scroll bar
  setWidget(contents);
  guardFields();
}

void Panel::guardFields() {
  for (QWidget* field : widget()->findChildren<QWidget*>()) {
    if (!isWheelField(*field)) continue;
    field->setFocusPolicy(Qt::StrongFocus);
    field->installEventFilter(this);
  }
}

bool Panel::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Wheel && isWheelField(*watched) &&
      !static_cast<QWidget*>(watched)->hasFocus()) {
    event->ignore();  // so that it goes on to the panel
    return true;
  }
  return QScrollArea::eventFilter(watched, event);
}

}  // namespace seamscope
