#pragma once

#include <QWidget>

#include "gui/engine/memory_session.hpp"

class QLabel;
class QPushButton;

namespace seamscope {

class CostListing;
class ElidedLabel;

/// The cost of each line's memory accesses, above one warp of the chosen line and what would help.
class MemoryPage : public QWidget {
  Q_OBJECT

 public:
  MemoryPage(const Inspection& inspection, ProgramSession& program);

  MemorySession& session() { return session_; }
  void takeFocus();

 signals:
  void placeChosen(const seamscope::SourcePlace& place);

 private:
  class WarpView;

  QWidget* makeWarpCard();
  void refresh();
  void showChosenLine();

  MemorySession session_;
  ElidedLabel* title_;
  QLabel* state_;
  QLabel* remark_;
  QPushButton* trust_;
  CostListing* listing_;
  WarpView* warp_;
  QLabel* caption_;
  QLabel* advice_;
  QLabel* facts_;
  QWidget* cards_;
};

}  // namespace seamscope
