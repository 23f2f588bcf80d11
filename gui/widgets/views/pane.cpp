#include "gui/widgets/views/pane.hpp"

#include <QBoxLayout>

#include "core/options/job_text.hpp"
#include "core/support/text.hpp"
#include "core/workload/compared_files.hpp"
#include "gui/model/readout.hpp"
#include "gui/widgets/views/legend.hpp"

namespace seamscope {
namespace {

QString blocksOf(const PictureSet& pictures) {
  const QString pixels = toQString(blockName(pictures[View::Result].block));
  return pictures.threads
             ? Pane::tr("%1 blocks, %2 pixels each").arg(toQString(blockName(*pictures.threads)), pixels)
             : Pane::tr("%1 blocks").arg(pixels);
}

}  // namespace

QString titleOf(View view, const PictureSet& pictures) {
  const DeviceInfo& device = pictures.device;
  if (!pictures.changedBuffer.empty()) {
    return view == View::Reference ? Pane::tr("Before")
           : view == View::Heatmap ? Pane::tr("What changed")
                                   : toQString(pictures.changedBuffer);
  }
  if (pictures.madeElsewhere && view <= View::Reference)
    return view == View::Result ? Pane::tr("Output") : nameOf(view);
  if (view == View::Reference && !pictures.ownKernel) return Pane::tr("CPU reference");
  if (view == View::Changes) return Pane::tr("Changes between runs");
  if (view != View::Result || device.id.empty()) return nameOf(view);
  return device.emulated ? Pane::tr("Emulated GPU result") : Pane::tr("GPU result");
}

QString formulaOf(Scale scale) {
  if (scale == Scale::Signed) return Pane::tr("result − reference");
  return scale == Scale::Relative ? Pane::tr("difference ÷ the larger value")
                                  : Pane::tr("|result − reference|");
}

Pane::Pane(View view, Camera& camera, Inspection& inspection, const Surveyor& margins)
    : inspection_(inspection),
      title_(makeLabel("title", nameOf(view))),
      detail_(new ElidedLabel("muted")),
      image_(new InspectedView(view, camera, inspection, margins)),
      placeholder_(makeParagraph("muted")),
      legend_(new Legend) {
  setObjectName("pane");
  // Panes share the room equally, whatever their titles say.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  const QString name = nameOf(view).toLower();
  image_->setObjectName(name + "View");
  image_->setAccessibleName(nameOf(view));
  legend_->setObjectName(name + "Legend");
  title_->setObjectName(name + "Title");
  detail_->setObjectName(name + "Detail");
  detail_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  placeholder_->setAlignment(Qt::AlignCenter);
  (new QVBoxLayout(image_))->addWidget(placeholder_);
  connect(image_, &ImageView::focusChanged, this,
          [this] { setTone(*this, image_->hasFocus() ? "focused" : ""); });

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

void Pane::showPictures(const PictureSet& pictures, const QString& remark) {
  const Look& look = inspection_.look();
  const auto [view, beside] = image_->sides();
  ImageView::Content content{look.pictureOf(pictures, view), look.shadingFor(pictures.resultLayout())};
  content.shading.dimmed = !remark.isEmpty();
  const Outcome* outcome = inspection_.outcome().get();
  content.shading.grid &= pictures.blockKnown && (outcome == nullptr || outcome->blocksAreRectangles());
  if (image_->isWiped()) {
    content.wiped = look.pictureOf(pictures, beside);
    content.wipeAt = look.wipeAt;
  }
  // With no reference the heatmap would be blank, so a seam's pixels go there.
  const bool showsSeam = outcome != nullptr && outcome->seamWithoutErrors() != nullptr;
  const Finding* mapped =
      view == (showsSeam ? View::Heatmap : View::Result) && remark.isEmpty() && pictures.risk.texture
          ? inspection_.findingSelection().mapped()
          : nullptr;
  if (mapped != nullptr) content.risk = pictures.risk;
  const Picture& picture = content.picture;
  image_->setContent(content);
  title_->setText(image_->isWiped() ? tr("%1 | %2").arg(nameOf(view), nameOf(beside))
                                    : titleOf(view, pictures));
  detail_->setLine(remark.isEmpty() || !picture.texture ? detailOf(view, picture, pictures) : remark);
  legend_->setShowsRounding(showsRounding(picture, look.rounding));
  legend_->setShowsChange(!pictures.changedBuffer.empty());
  legend_->setPicture(picture, pictures.heat.judged.has_value());
  legend_->setRiskLevels(mapped == nullptr ? 0 : mapped->cause == Cause::GlobalRace ? 2 : 1);
  if (mapped != nullptr && showsSeam) {
    detail_->setLine(tr("the pixels at the seam"));
  } else if (mapped != nullptr && !image_->isWiped()) {
    title_->setText(tr("Where it can go wrong"));
    detail_->setLine(tr("over the result"));
  }
  placeholder_->setText(pictures.whyNotShown.empty() ? remark : toQString(pictures.whyNotShown));
  placeholder_->setVisible(!picture.texture);
}

QString Pane::fileDetailOf(View view) const {
  const Outcome* outcome = inspection_.outcome().get();
  if (outcome == nullptr || outcome->job.abilities().runsKernel) return "";
  if (outcome->job.abilities().showsChange()) {
    QStringList details;
    for (const std::string& detail : outcome->job.workload->details()) details << toQString(detail);
    return details.mid(view == View::Result ? 0 : 1).join(" · ");
  }
  const auto& files = outcome->job.workload.get<ComparedFiles>();
  if (view != View::Result) return QFileInfo(files.reference.path).fileName();
  return files.again.image.empty() ? inspection_.imageName() : tr("the worse of two runs");
}

QString Pane::detailOf(View view, const Picture& picture, const PictureSet& pictures) const {
  if (!picture.texture) return "";

  const Outcome* outcome = inspection_.outcome().get();
  if (view == View::Changes) {
    if (outcome == nullptr) return "";
    return tr("%1 changed in %2")
        .arg(toQString(counted(outcome->variation.changedPixels, "pixel")),
             toQString(counted(outcome->variation.runs, "run")));
  }
  if (view == View::Reference && outcome != nullptr && outcome->kernel) {
    const auto& disagreement = outcome->evidence.disagreement;
    return toQString(disagreement ? disagreement->reference : outcome->kernel->against);
  }
  QString detail = view == View::Heatmap  ? formulaOf(picture.scale)
                   : view == View::Result ? blocksOf(pictures)
                                          : toQString(describe(picture.layout));
  if (pictures.madeElsewhere && view != View::Heatmap) detail = fileDetailOf(view);
  if (view == View::Heatmap && outcome != nullptr && outcome->evidence.difference.rounding.count > 0 &&
      !showsRounding(picture, inspection_.look().rounding))
    detail = tr("rounding is not drawn");
  if (!pictures.changedBuffer.empty()) detail.replace(tr("result − reference"), tr("after − before"));
  const int channel = inspection_.channel();
  return channel == allChannels
             ? detail
             : tr("%1 only · %2").arg(channelName(outcome->resultLayout(), channel), detail);
}

}  // namespace seamscope
