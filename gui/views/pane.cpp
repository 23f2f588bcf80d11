#include "gui/views/pane.hpp"

#include <QBoxLayout>

#include "gui/labels.hpp"
#include "gui/views/legend.hpp"

namespace seamscope {
namespace {

QString titleOf(View view, const DeviceInfo& device) {
  if (view == View::Reference) return Pane::tr("CPU reference");
  if (view != View::Result || device.id.empty()) return nameOf(view);
  return device.emulated ? Pane::tr("Emulated GPU result") : Pane::tr("GPU result");
}

QString detailOf(View view, const Picture& picture) {
  if (!picture.texture) return "";
  if (view == View::Heatmap) return Pane::tr("|result − reference|");
  if (view == View::Result)
    return Pane::tr("%1×%2 blocks").arg(picture.block.width).arg(picture.block.height);
  return QString::fromStdString(describe(picture.texture->layout()));
}

}  // namespace

QString nameOf(View view) {
  const std::array names{Pane::tr("Input"), Pane::tr("Result"), Pane::tr("Reference"), Pane::tr("Heatmap")};
  return names.at(static_cast<std::size_t>(view));
}

Pane::Pane(View view, Camera& camera)
    : view_(view),
      title_(makeLabel("title", nameOf(view))),
      detail_(makeLabel("muted")),
      image_(new ImageView(view, camera)),
      placeholder_(makeParagraph("muted")),
      legend_(new Legend(view)) {
  setObjectName("pane");
  // Panes share the room equally, whatever their titles say.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  image_->setObjectName(nameOf(view).toLower() + "View");
  image_->setAccessibleName(nameOf(view));
  legend_->setObjectName(nameOf(view).toLower() + "Legend");
  detail_->setObjectName(nameOf(view).toLower() + "Detail");
  detail_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  detail_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  placeholder_->setAlignment(Qt::AlignCenter);
  (new QVBoxLayout(image_))->addWidget(placeholder_);

  auto* header = new QHBoxLayout;
  header->addWidget(title_);
  header->addWidget(detail_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 8, 10, 8);
  layout->setSpacing(8);
  layout->addLayout(header);
  layout->addWidget(image_, 1);
  layout->addWidget(legend_);
}

void Pane::present(const Frame& frame, const QString& remark) {
  const Picture& picture = frame[view_];
  title_->setText(titleOf(view_, frame.device));
  detail_->setText(remark.isEmpty() || !picture.texture ? detailOf(view_, picture) : remark);
  image_->setPicture(picture, !remark.isEmpty());
  legend_->setPicture(picture);
  placeholder_->setText(frame.whyNotShown.empty() ? remark : QString::fromStdString(frame.whyNotShown));
  placeholder_->setVisible(!picture.texture);
}

}  // namespace seamscope
