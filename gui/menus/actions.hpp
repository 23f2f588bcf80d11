#pragma once

#include <QMenu>
#include <functional>

namespace seamscope {

/// Tests find it by `name`.
QAction* addAction(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                   const std::function<void()>& act);

/// Its tick follows `isOn` whenever `source` emits `changed`.
template <typename Source, typename Signal>
QAction* addToggle(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                   const Source& source, Signal changed, const std::function<bool()>& isOn,
                   const std::function<void(bool)>& set) {
  QAction* action = addAction(menu, name, text, shortcut, [=] { set(!isOn()); });
  action->setCheckable(true);
  action->setAutoRepeat(false);
  const auto follow = [action, isOn] { action->setChecked(isOn()); };
  QObject::connect(&source, changed, action, follow);
  QObject::connect(action, &QAction::triggered, action, follow);
  follow();
  return action;
}

}  // namespace seamscope
