#include "gui/widgets/memory/cost_listing.hpp"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextBlock>
#include <cmath>

#include "core/memory/advice.hpp"
#include "core/memory/cost_text.hpp"
#include "core/support/text.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/highlighter.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

enum ListingColumn {
  NumberColumn,
  SourceColumn,
  AccessColumn,
  BarColumn,
  TakesColumn,
  FewestColumn,
  LanesColumn,
  RequestsColumn
};

}  // namespace

class CostListing::Delegate : public QStyledItemDelegate {
 public:
  explicit Delegate(CostListing& listing) : QStyledItemDelegate(&listing), listing_(listing) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const Row& row = listing_.rows_.at(index.row());
    QStyleOptionViewItem styled = option;
    initStyleOption(&styled, index);
    const QString text = std::exchange(styled.text, {});
    listing_.style()->drawControl(QStyle::CE_ItemViewItem, &styled, painter, &listing_);
    painter->save();
    painter->setClipRect(option.rect);
    const QRect room = option.rect.adjusted(5, 0, -5, 0);
    if (index.column() == SourceColumn) {
      paintSource(*painter, room, index.row());
    } else if (index.column() == BarColumn && row.line != nullptr) {
      paintBar(*painter, room, *row.line);
    } else {
      const bool warns = index.column() == TakesColumn && row.line != nullptr && isWasteful(*row.line);
      painter->setPen(theme::colour(warns                                                     ? "accentText"
                                    : index.column() == NumberColumn && row.kernel != nullptr ? "comment"
                                                                                              : "text"));
      painter->setFont(styled.font);
      painter->drawText(room, static_cast<int>(styled.displayAlignment), text);
    }
    painter->restore();
  }

 private:
  void paintSource(QPainter& painter, const QRect& room, int row) const {
    const QTextBlock block = listing_.code_.findBlockByNumber(row);
    QTextLayout layout(block.text(), theme::codeFont());
    layout.setFormats(block.layout()->formats());
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    painter.setPen(theme::colour("text"));
    if (listing_.rows_[row].line == nullptr) painter.setOpacity(0.6);
    layout.draw(&painter, {1.0 * room.left(), room.top() + (room.height() - line.height()) / 2});
  }

  /// On a scale of square roots, so that 1 and 2 differ plainly although 32 fits.
  static void paintBar(QPainter& painter, const QRect& room, const LineCost& line) {
    const auto fill = [&](double transactions, const char* colour) {
      painter.setBrush(theme::colour(colour));
      painter.drawRoundedRect(QRectF(room.left(), room.center().y() - 2.5,
                                     room.width() * std::sqrt(std::min(transactions / lanesPerWarp, 1.0)), 7),
                              2, 2);
    };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    fill(lanesPerWarp, "line");
    fill(line.counts.perRequest(), "accent");
    fill(line.counts.fewestPerRequest(), "correct");
  }

  CostListing& listing_;
};

CostListing::CostListing() : highlighter_(new Highlighter(&code_)) {
  setObjectName("costListing");
  setAccessibleName(tr("The cost of each line"));
  setHeaderLabels({tr("Line"), tr("Source"), tr("Access"), "", tr("Each takes"), tr("Fewest"), tr("Lanes"),
                   tr("Requests")});
  for (const auto& [column, tip] :
       {std::pair{TakesColumn, tr("32-byte sectors of global memory, or passes over the banks of shared "
                                  "memory, for each request")},
        {FewestColumn, tr("What a request would take if its bytes lay side by side")},
        {LanesColumn, tr("The share of a warp's 32 lanes that take part")},
        {RequestsColumn, tr("A request is one load or store by a whole warp")}}) {
    headerItem()->setToolTip(column, tip);
    headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setItemDelegate(new Delegate(*this));
  header()->setFont(theme::smallFont());
  header()->setSectionsMovable(false);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(SourceColumn, QHeaderView::Stretch);
  header()->setSectionResizeMode(BarColumn, QHeaderView::Fixed);
  setColumnWidth(BarColumn, 12 * fontMetrics().horizontalAdvance('0'));
}

void CostListing::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange) highlighter_->rehighlight();
  QTreeWidget::changeEvent(event);
}

// In a narrow window the source matters more than some of the figures.
void CostListing::resizeEvent(QResizeEvent* event) {
  const int letters = width() / fontMetrics().horizontalAdvance('0');
  for (const auto& [column, needed] : {std::pair{RequestsColumn, 110}, {BarColumn, 95}, {LanesColumn, 80}})
    setColumnHidden(column, letters < needed);
  QTreeWidget::resizeEvent(event);
}

CostListing::Row CostListing::chosenRow() const {
  const int row = currentIndex().row();
  return row < 0 || std::cmp_greater_equal(row, rows_.size()) || rows_[row].line == nullptr ? Row()
                                                                                            : rows_[row];
}

const KernelCost* CostListing::chosenKernel() const {
  return chosenRow().kernel;
}

const LineCost* CostListing::chosenLine() const {
  return chosenRow().line;
}

QTreeWidgetItem* CostListing::addRow(const Row& row, int number, const QString& text, QStringList& code) {
  rows_.push_back(row);
  code << text;
  auto* item = new QTreeWidgetItem(this, {number > 0 ? QString::number(number) : "", text});
  item->setFont(NumberColumn, theme::codeFont());
  for (const int column : {NumberColumn, TakesColumn, FewestColumn, LanesColumn, RequestsColumn})
    item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  if (row.line == nullptr) {
    item->setFlags(Qt::NoItemFlags);  // so that the arrow keys go from access to access
    return item;
  }
  const std::vector<std::string> cells = costCells(*row.line);
  for (auto cell = cells.begin();
       const int column : {AccessColumn, RequestsColumn, TakesColumn, FewestColumn, LanesColumn})
    item->setText(column, toQString(*cell++));
  return item;
}

void CostListing::addKernel(const KernelCost& kernel, const ReadSource& sources, QStringList& code) {
  if (cost_->kernels.size() > 1) {
    QTreeWidgetItem* heading = addRow({}, 0, "", code);
    heading->setText(NumberColumn, toQString(kernelTitle(kernel)));
    heading->setTextAlignment(NumberColumn, Qt::AlignLeft | Qt::AlignVCenter);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    heading->setFont(NumberColumn, bold);
    heading->setFirstColumnSpanned(true);
  }
  for (auto line = kernel.lines.begin(); line != kernel.lines.end();) {
    const std::string file = line->place.file;
    const auto end =
        std::find_if(line, kernel.lines.end(), [&](const LineCost& each) { return each.place.file != file; });
    Excerpt source = wholeOf(file, sources(file));
    for (const LineCost& each : std::span(line, end)) {
      if (each.place.line > 0 && std::cmp_less_equal(each.place.line, source.lines.size()))
        source.lines[each.place.line - 1].kind = Excerpt::Line::Kind::Culprit;
    }
    constexpr int linesAround = 2;
    for (const Excerpt::Line& shown : narrowed(source, linesAround).lines) {
      QString text = shown.kind == Excerpt::Line::Kind::Gap ? "⋯" : toQString(shown.text);
      if (shown.kind != Excerpt::Line::Kind::Culprit) addRow({&kernel}, shown.number, text, code);
      for (int number = shown.number; line != end && line->place.line <= shown.number; ++line)
        addRow({&kernel, &*line}, std::exchange(number, 0), std::exchange(text, {}), code);
    }
    for (; line != end; ++line)
      addRow({&kernel, &*line}, line->place.line, "", code);  // its file has changed
  }
}

void CostListing::setCost(std::shared_ptr<const MemoryCost> cost, const ReadSource& sources) {
  if (cost == cost_) return;
  const std::optional<LineCost> before =
      chosenLine() != nullptr ? std::optional(*chosenLine()) : std::nullopt;
  rows_.clear();
  clear();
  cost_ = std::move(cost);
  if (!cost_ || cost_->kernels.empty()) return;
  QStringList code;
  for (const KernelCost& kernel : cost_->kernels) addKernel(kernel, sources, code);
  code_.setPlainText(code.join('\n'));
  highlighter_->rehighlight();

  const auto chosen = std::ranges::max_element(rows_, {}, [&](const Row& row) {
    if (row.line == nullptr) return std::tuple(false, -1.0, 0.0);
    const AccessCounts& counts = row.line->counts;
    return std::tuple(before && before->isSameAccess(*row.line), counts.wasted(), counts.transactions);
  });
  setCurrentItem(topLevelItem(static_cast<int>(chosen - rows_.begin())));
  scrollToItem(currentItem(), PositionAtCenter);
}

}  // namespace seamscope
