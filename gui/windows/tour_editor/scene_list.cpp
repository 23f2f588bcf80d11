#include "gui/windows/tour_editor/scene_list.hpp"

#include <QDropEvent>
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
  setDragDropMode(InternalMove);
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

void SceneList::dropEvent(QDropEvent* event) {
  const QPoint place = event->position().toPoint();
  const QModelIndex under = indexAt(place);
  const int before = under.isValid() ? under.row() + (place.y() > visualRect(under).center().y()) : count();
  const int from = currentRow();
  // Qt would remove the dragged row after a move.
  event->setDropAction(Qt::IgnoreAction);
  event->accept();
  stopAutoScroll();
  setState(NoState);
  viewport()->update();
  emit moveWanted(from, before > from ? before - 1 : before);
}

}  // namespace seamscope
