#include "gui/widgets/sweep/block_chart.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QTableWidget>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/report/sweep_memory.hpp"
#include "core/report/sweep_report.hpp"
#include "core/support/text.hpp"
#include "gui/model/readout.hpp"
#include "gui/widgets/common/cell_plot.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

/// The chart has the powers of two from 1 to 1,024.
constexpr int sides = 11;

std::size_t cellOf(BlockSize block) {
  return std::countr_zero(static_cast<unsigned>(block.height)) * sides +
         std::countr_zero(static_cast<unsigned>(block.width));
}

/// Green for the cheapest, and the panel's own colour from three times its cost on.
QColor shadeFor(double slowdown) {
  const auto share = static_cast<float>(std::sqrt(std::clamp(std::log(slowdown) / std::log(3.0), 0.0, 1.0)));
  const QColor fast(0x3CC98A);
  const QColor slow = theme::colour("line");
  return QColor::fromRgbF(std::lerp(fast.redF(), slow.redF(), share),
                          std::lerp(fast.greenF(), slow.greenF(), share),
                          std::lerp(fast.blueF(), slow.blueF(), share));
}

QString tipOf(const SweptBlock& swept, const std::vector<std::string>& headings,
              const std::vector<std::string>& cells) {
  QStringList lines;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells[column].empty()) lines << toQString(headings[column] + ": " + cells[column]);
  }
  if (headings.size() < 2 || headings[1] != "Verdict") lines << toQString("Verdict: " + blockVerdict(swept));
  if (!swept.finished()) lines << toQString(*swept.outcome.evidence.launchFailure);
  if (const auto& performance = swept.outcome.performance; performance && performance->occupancy) {
    const Occupancy& occupancy = *performance->occupancy;
    lines << BlockChart::tr(
                 "%1 per multiprocessor, %2 registers per thread, %3 bytes of shared memory per block")
                 .arg(toQString(counted(occupancy.blocks, "block")))
                 .arg(occupancy.registersPerThread)
                 .arg(occupancy.sharedBytesPerBlock);
  }
  return lines.join('\n');
}

}  // namespace

BlockChart::BlockChart(const SweepModel& model, Session& session)
    : model_(model),
      session_(session),
      chart_(new CellPlot),
      key_(makeParagraph("muted")),
      table_(new QTableWidget) {
  setObjectName("sweepCard");
  chart_->setObjectName("timeChart");
  chart_->setAccessibleName(tr("Cost by block width and height"));
  chart_->setMinimumSize(380, 190);
  key_->setObjectName("timeChartKey");
  key_->setFont(theme::smallFont());
  table_->setObjectName("timeTable");
  table_->setFont(theme::smallFont());
  table_->horizontalHeader()->setFont(theme::smallFont());

  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setTabKeyNavigation(false);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);

  auto* left = new QVBoxLayout;
  left->addWidget(chart_, 1);
  left->addWidget(key_);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 10, 10, 10);
  row->setSpacing(16);
  row->addLayout(left, 5);
  row->addWidget(table_, 6);

  connect(&model, &SweepModel::changed, this, &BlockChart::refresh);
  connect(&session, &Session::jobChanged, this, &BlockChart::refresh,
          Qt::QueuedConnection);  // not within the table's own signal
  connect(chart_, &CellPlot::chosen, this, [this](int column, int line) {
    choose({1 << column, 1 << line});
  });
  for (const auto signal : {&QTableWidget::cellClicked, &QTableWidget::cellActivated})
    connect(table_, signal, this, [this](int line) {
      // The row is read now, since the sweep may have moved on by the time that the call is served.
      QMetaObject::invokeMethod(
          this, [this, block = rows_.at(line)] { choose(block); }, Qt::QueuedConnection);
    });
}

void BlockChart::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange) refresh();
  QFrame::changeEvent(event);
}

void BlockChart::setShowsMemory(bool memory) {
  if (std::exchange(showsMemory_, memory) != memory) refresh();
}

std::optional<double> BlockChart::costOf(const SweptBlock& swept) const {
  return showsMemory_ ? sectorsOf(swept) : swept.outcome.milliseconds();
}

void BlockChart::choose(BlockSize block) {
  if (block != session_.block()) session_.editJob([&](Job& job) { job.block = block; });
}

void BlockChart::refresh() {
  if (!isVisible()) return;
  const std::vector<std::vector<std::string>> table =
      (showsMemory_ ? sweepMemoryTable : sweepTable)(model_.sweep());
  fillChart(table);
  fillTable(table);
}

void BlockChart::fillChart(const std::vector<std::vector<std::string>>& table) {
  const Sweep& sweep = model_.sweep();
  const std::vector<BlockSize> fastest = showsMemory_ ? std::vector<BlockSize>() : fastestCorrect(sweep);
  const bool allAreWrong = std::ranges::all_of(sweep, &Outcome::isDefect, &SweptBlock::outcome);
  double least = HUGE_VAL;
  for (const SweptBlock& swept : sweep) {
    if (!swept.outcome.isDefect() || allAreWrong) least = std::min(least, costOf(swept).value_or(least));
  }
  const double scale = showsMemory_ ? 1 / least : least < 1 ? 1000 : 1;

  CellPlot::Data plot{.cells = std::vector<CellPlot::Cell>(sides * sides)};
  for (int power = 0; power < sides; ++power) plot.columns << QString::number(1 << power);
  plot.rows = plot.columns;
  for (const BlockSize block : model_.blocks()) plot.cells[cellOf(block)].fill = theme::colour("window");
  for (std::size_t index = 0; index < sweep.size(); ++index) {
    const Outcome& outcome = sweep[index].outcome;
    CellPlot::Cell& cell = plot.cells[cellOf(sweep[index].block())];
    const std::optional<double> cost = costOf(sweep[index]);
    const double shown = cost.value_or(0) * scale;
    cell.text = !cost           ? "–"
                : showsMemory_  ? toQString(perRequestText(shown))
                : shown < 10000 ? briefText(shown)
                                : briefText(std::round(shown / 1000)) + 'k';
    cell.tip = tipOf(sweep[index], table[0], table[index + 1]);
    cell.fill = outcome.isDefect() ? theme::colour("faultyEdge")
                : cost             ? shadeFor(*cost / least)
                                   : theme::colour("line");
  }
  for (const BlockSize block : fastest) {
    plot.cells[cellOf(block)].edge = theme::colour("strong");
    plot.cells[cellOf(block)].edgeStyle = block == fastest.front() ? Qt::SolidLine : Qt::DotLine;
  }
  chart_->setData(std::move(plot));

  const QString unit = scale > 1 ? "µs" : "ms";
  if (sweep.empty()) return key_->clear();
  key_->setText(
      showsMemory_
          ? tr("Columns are block widths and rows are heights. Each number is the block's 32-byte sectors of "
               "global memory, as a multiple of the fewest. These are counts, not times. Red marks a defect.")
          : tr("Columns are block widths and rows are heights. Times are medians in %1, from a "
               "cold cache. The fastest correct block has a solid outline, and those within noise "
               "of it a dotted one. Red marks a defect.")
                .arg(unit));
}

void BlockChart::fillTable(const std::vector<std::vector<std::string>>& table) {
  const Sweep& sweep = model_.sweep();
  std::vector<std::size_t> order(sweep.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(sweep[index].outcome.isDefect(), costOf(sweep[index]).value_or(HUGE_VAL));
  });

  QStringList headings;
  for (const std::string& heading : table[0]) headings << toQString(heading);
  table_->setColumnCount(sweep.empty() ? 0 : static_cast<int>(headings.size()));
  table_->setHorizontalHeaderLabels(headings);
  // The tables have too many columns for the room, so these are left to the tooltip.
  for (int column = 0; column < table_->columnCount(); ++column)
    table_->setColumnHidden(
        column, QStringList{"Wrong pixels", "Wrong runs", "GB/s", "Fewest"}.contains(headings[column]));
  table_->setRowCount(static_cast<int>(sweep.size()));
  rows_.clear();
  for (const std::size_t index : order) {
    const auto row = static_cast<int>(rows_.size());
    rows_.push_back(sweep[index].block());
    const QString tip = plainToolTip(tipOf(sweep[index], table[0], table[index + 1]));
    for (int column = 0; column < table_->columnCount(); ++column) {
      auto* item = new QTableWidgetItem(toQString(table[index + 1][column]));
      item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      item->setToolTip(tip);
      if (sweep[index].outcome.isDefect()) item->setForeground(theme::colour("faulty"));
      if (rows_.back() == session_.block()) item->setBackground(theme::colour("accentFill"));
      table_->setItem(row, column, item);
    }
  }
  table_->resizeColumnsToContents();
  const int spare = std::max(0, table_->viewport()->width() - table_->horizontalHeader()->length());
  for (int column = 0; column < table_->columnCount(); ++column) {
    if (!table_->isColumnHidden(column))
      table_->setColumnWidth(column, table_->columnWidth(column) + spare / table_->columnCount());
  }
}

}  // namespace seamscope
