#include "gui/windows/tour_editor/scene_list.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include "gui/model/tour/caption.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

QString subjectOf(const TourScene& scene) {
  if (scene.textOnly) return scene.title ? SceneList::tr("Title slide") : SceneList::tr("Text slide");
  QStringList parts;
  if (scene.title) parts << SceneList::tr("Title slide");
  if (const std::optional<SceneProgram>& program = scene.program) {
    const std::filesystem::path file =
        program->capture.empty() ? std::filesystem::path(program->request.name()) : program->capture;
    parts << toQString(file.filename().string());
    if (program->place.event) parts << SceneList::tr("event %1").arg(*program->place.event);
  } else {
    parts << (scene.job.abilities().runsKernel ? toQString(scene.job.workload->name())
                                               : SceneList::tr("Two images"));
  }
  if (scene.fixed) parts << SceneList::tr("fixed");
  if (!scene.blocks.empty()) parts << SceneList::tr("block sizes");
  if (!scene.variants.empty()) parts << SceneList::tr("variants");
  return parts.join(" · ");
}

class SceneRow : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {0, 2 * option.fontMetrics.height() + 12};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const bool chosen = option.state.testFlag(QStyle::State_Selected);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(theme::colour("accentEdge"));
    painter->setBrush(theme::colour("accentFill"));
    if (chosen) painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    const int margin = option.fontMetrics.horizontalAdvance("0000");
    painter->setPen(theme::colour(chosen ? "accentText" : "heading"));
    painter->drawText(QRect(option.rect.topLeft(), QSize(margin, option.rect.height())), Qt::AlignCenter,
                      QString::number(index.row() + 1));
    const QRect words = option.rect.adjusted(margin, 6, -6, -6);
    const auto write = [&](int role, Qt::Alignment side, const char* colour) {
      painter->setPen(theme::colour(colour));
      painter->drawText(
          words, static_cast<int>(side),
          painter->fontMetrics().elidedText(index.data(role).toString(), Qt::ElideRight, words.width()));
    };
    write(Qt::DisplayRole, Qt::AlignTop, "text");
    painter->setFont(theme::smallFont());
    write(Qt::AccessibleDescriptionRole, Qt::AlignBottom, "muted");
    painter->restore();
  }
};

}  // namespace

SceneList::SceneList() {
  setObjectName("sceneList");
  setAccessibleName(tr("Scenes"));
  setItemDelegate(new SceneRow(this));
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(ScrollPerPixel);
}

void SceneList::showScenes(const Tour& tour, int chosen) {
  const QSignalBlocker silence(this);
  while (count() > std::ssize(tour.scenes)) delete takeItem(count() - 1);
  while (count() < std::ssize(tour.scenes)) addItem("");
  for (int row = 0; row < count(); ++row) {
    const QString heading = headingOf(tour.scenes[row]);
    item(row)->setText(heading.isEmpty() ? tr("No caption") : heading);
    item(row)->setToolTip(plainToolTip(heading));
    item(row)->setData(Qt::AccessibleDescriptionRole, subjectOf(tour.scenes[row]));
  }
  setCurrentRow(std::clamp(chosen, 0, count() - 1));
}

void SceneList::mousePressEvent(QMouseEvent* event) {
  QListWidget::mousePressEvent(event);
  if (event->button() == Qt::LeftButton && indexAt(event->pos()).isValid()) pressedAt_ = event->pos();
}

void SceneList::mouseMoveEvent(QMouseEvent* event) {
  if (!pressedAt_ ||
      (!dropRow_ && (event->pos() - *pressedAt_).manhattanLength() < QApplication::startDragDistance()))
    return;
  const int height = sizeHintForRow(0);
  dropRow_ = std::clamp((event->pos().y() + verticalOffset() + height / 2) / height, 0, count());
  scrollToItem(item(std::min(*dropRow_, count() - 1)));
  viewport()->update();
}

void SceneList::mouseReleaseEvent(QMouseEvent* event) {
  QListWidget::mouseReleaseEvent(event);
  pressedAt_.reset();
  viewport()->update();
  if (const std::optional<int> row = std::exchange(dropRow_, std::nullopt))
    emit moveWanted(currentRow(), *row > currentRow() ? *row - 1 : *row);
}

void SceneList::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (!dropRow_) return;
  const int top =
      std::clamp(*dropRow_ * sizeHintForRow(0) - verticalOffset() - 1, 0, viewport()->height() - 3);
  QPainter(viewport()).fillRect(0, top, viewport()->width(), 3, theme::colour("accent"));
}

}  // namespace seamscope
