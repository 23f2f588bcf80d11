#include "gui/widgets/common/button_repaints.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QTimer>

namespace seamscope {
namespace {

class RepaintDeferral : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    const QEvent::Type type = event->type();
    if (type != QEvent::MouseButtonPress && type != QEvent::MouseButtonRelease &&
        type != QEvent::MouseButtonDblClick)
      return false;
    if (auto* button = qobject_cast<QAbstractButton*>(watched);
        button != nullptr && button->updatesEnabled()) {
      button->setUpdatesEnabled(false);
      QTimer::singleShot(0, button, [button] { button->setUpdatesEnabled(true); });
    }
    return false;
  }
};

}  // namespace

void deferButtonRepaints() {
  qApp->installEventFilter(new RepaintDeferral(qApp));
}

}  // namespace seamscope
