#pragma once

#include <QTextDocument>
#include <QTreeWidget>

#include "core/excerpt/excerpt.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

class Highlighter;

/// The kernels' source, with the cost of each line's accesses beside it.
class CostListing : public QTreeWidget {
  Q_OBJECT

 public:
  CostListing();

  /// It stays on the chosen line if the new cost has it, and otherwise chooses the most wasteful.
  void setCost(std::shared_ptr<const MemoryCost> cost, const ReadSource& sources);

  /// Both are null where no line is chosen.
  const KernelCost* chosenKernel() const;
  const LineCost* chosenLine() const;

 protected:
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  class Delegate;
  struct Row {
    const KernelCost* kernel = nullptr;
    const LineCost* line = nullptr;
  };

  void addKernel(const KernelCost& kernel, const ReadSource& sources, QStringList& code);
  QTreeWidgetItem* addRow(const Row& row, int number, const QString& text, QStringList& code);
  Row chosenRow() const;

  std::shared_ptr<const MemoryCost> cost_;
  std::vector<Row> rows_;
  /// A block for each row, so that the highlighter can colour it.
  QTextDocument code_;
  Highlighter* highlighter_;
};

}  // namespace seamscope
