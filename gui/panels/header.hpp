#pragma once

#include <QFrame>

class QHBoxLayout;
class QMenu;
class QMenuBar;

namespace seamscope {

/// The menu bar and the most used actions in one row, which leaves the views the height of a tool bar more.
class Header : public QFrame {
  Q_OBJECT

 public:
  Header();

  QMenu& addMenu(const QString& title);
  /// A group of buttons, which show the actions' icon texts.
  void addButtons(const QList<QAction*>& actions);

 private:
  QMenuBar* menus_;
  QHBoxLayout* row_;
};

}  // namespace seamscope
