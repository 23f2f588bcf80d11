#pragma once

#include <QFrame>

#include "gui/engine/sweep_model.hpp"

class QLabel;
class QTableWidget;

namespace seamscope {

class CellPlot;

/// Time or sectors by block width and height, for every power of two, beside a table of what bounds each.
class BlockChart : public QFrame {
  Q_OBJECT

 public:
  BlockChart(const SweepModel& model, Session& session);

  /// Otherwise it shows times.
  void setShowsMemory(bool memory);

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }
  void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }
  void changeEvent(QEvent* event) override;

 private:
  void choose(BlockSize block);
  void refresh();
  /// In milliseconds or sectors.
  std::optional<double> costOf(const SweptBlock& swept) const;
  void fillChart(const std::vector<std::vector<std::string>>& table);
  void fillTable(const std::vector<std::vector<std::string>>& table);

  const SweepModel& model_;
  Session& session_;
  bool showsMemory_ = false;
  CellPlot* chart_;
  QLabel* key_;
  QTableWidget* table_;
  /// The block of each row of the table.
  std::vector<BlockSize> rows_;
};

}  // namespace seamscope
