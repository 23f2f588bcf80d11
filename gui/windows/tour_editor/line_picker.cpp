#include "gui/windows/tour_editor/line_picker.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

class SourceRow : public QStyledItemDelegate {
 public:
  SourceRow(QWidget* parent, const std::set<int>& chosen) : QStyledItemDelegate(parent), chosen_(chosen) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {0, option.fontMetrics.height() + 3};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const bool chosen = chosen_.contains(index.row() + 1);
    const QRect& row = option.rect;
    if (option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus))
      painter->fillRect(row, theme::colour("line"));
    if (chosen) {
      painter->fillRect(
          row, theme::colour(option.state.testFlag(QStyle::State_HasFocus) ? "accentEdge" : "accentFill"));
      painter->fillRect(QRect(row.topLeft(), QSize(3, row.height())), theme::colour("accent"));
    }
    const int margin = option.fontMetrics.horizontalAdvance(QString::number(index.model()->rowCount())) + 16;
    painter->setFont(option.font);
    painter->setPen(theme::colour(chosen ? "accentText" : "heading"));
    painter->drawText(QRect(row.topLeft(), QSize(margin - 8, row.height())),
                      Qt::AlignRight | Qt::AlignVCenter, QString::number(index.row() + 1));
    painter->setPen(theme::colour(chosen ? "strong" : "soft"));
    painter->drawText(
        row.adjusted(margin, 0, 0, 0), Qt::AlignVCenter,
        option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, row.width() - margin));
  }

 private:
  const std::set<int>& chosen_;
};

}  // namespace

LinePicker::LinePicker() {
  setObjectName("linePicker");
  setAccessibleName(tr("Lines of code"));
  QFont font = theme::codeFont();
  font.setPointSizeF(theme::smallFont().pointSizeF());
  font.setStyleStrategy(QFont::PreferNoShaping);
  setFont(font);
  setItemDelegate(new SourceRow(this, chosen_));
  setUniformItemSizes(true);
  setSelectionMode(NoSelection);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setAttribute(Qt::WA_Hover);
}

void LinePicker::setChosen(const std::set<int>& chosen) {
  chosen_ = chosen;
  viewport()->update();
}

void LinePicker::paintEvent(QPaintEvent* event) {
  if (count() > 0) return QListWidget::paintEvent(event);
  QPainter painter(viewport());
  painter.setFont(QApplication::font());
  painter.setPen(theme::colour("muted"));
  painter.drawText(viewport()->rect(), Qt::AlignCenter, isEnabled() ? tr("This slide has no code.") : "");
}

void LinePicker::showListing(const Excerpt& listing, int line) {
  QStringList texts;
  for (const Excerpt::Line& each : listing.lines) texts << toQString(each.text);
  if (std::exchange(texts_, texts) == texts) return;
  clear();
  addItems(texts);
  lastToggled_ = std::clamp(chosen_.empty() ? line : *chosen_.begin(), 1, std::max(1, count())) - 1;
  scrollToItem(item(lastToggled_), PositionAtCenter);
}

void LinePicker::toggle(int row, bool extends) {
  if (row < 0) return;
  std::set<int> lines = chosen_;
  const bool adds = !lines.contains(row + 1);
  const int from = extends ? lastToggled_ : row;
  for (int line = std::min(from, row) + 1; line <= std::max(from, row) + 1; ++line)
    adds ? void(lines.insert(line)) : void(lines.erase(line));
  lastToggled_ = row;
  emit picked(lines);
}

void LinePicker::mousePressEvent(QMouseEvent* event) {
  QListWidget::mousePressEvent(event);
  if (event->button() == Qt::LeftButton)
    toggle(indexAt(event->position().toPoint()).row(), event->modifiers().testFlag(Qt::ShiftModifier));
}

void LinePicker::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Space) return QListWidget::keyPressEvent(event);
  toggle(currentRow(), event->modifiers().testFlag(Qt::ShiftModifier));
}

}  // namespace seamscope
