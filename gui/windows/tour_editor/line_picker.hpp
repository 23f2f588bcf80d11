#pragma once

#include <QListWidget>
#include <set>

#include "core/excerpt/excerpt.hpp"

namespace seamscope {

/// A source file in which a click, or Space, adds a line to the slide or takes it off. Shift extends that
/// from the line before.
class LinePicker : public QListWidget {
  Q_OBJECT

 public:
  LinePicker();

  void setChosen(const std::set<int>& chosen);
  /// With another file, it scrolls to the first chosen line, or else to `line`.
  void showListing(const Excerpt& listing, int line);

 signals:
  void picked(const std::set<int>& lines);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void toggle(int row, bool extends);

  std::set<int> chosen_;
  QStringList texts_;
  int lastToggled_ = 0;
};

}  // namespace seamscope
