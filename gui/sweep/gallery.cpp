#include "gui/sweep/gallery.hpp"

#include "core/job/job_text.hpp"
#include "core/report/sweep_report.hpp"
#include "core/support/text.hpp"
#include "gui/display/picture_maker.hpp"
#include "gui/views/tiling.hpp"

namespace seamscope {

Gallery::Gallery(const SweepModel& model, Session& session, const Inspection& inspection,
                 PictureWorker& pictures)
    : model_(model), session_(session), inspection_(inspection), pictures_(pictures) {
  setObjectName("gallery");
  connect(&model, &SweepModel::cleared, this, [this] {
    if (std::exchange(drawings_, {}).empty()) return;
    present();
    pictures_.tidy();
  });
  connect(&model, &SweepModel::changed, this, &Gallery::refresh);
  connect(&session, &Session::jobChanged, this, &Gallery::present);
  connect(&inspection, &Inspection::lookChanged, this,
          [this] { setShowing(showing_.view, showing_.against); });
  connect(&camera_, &Camera::moved, this, [this] { aiming_ = false; });
}

Gallery::~Gallery() {
  qDeleteAll(tiles_);  // before the camera that they use
}

void Gallery::setShowing(View view, std::optional<std::size_t> against) {
  const Showing wanted{view, against, inspection_.look().difference};
  if (std::exchange(showing_, wanted) != wanted) drawings_.clear();
  refresh();
}

bool Gallery::isUpToDate() const {
  return drawings_.size() == model_.sweep().size() &&
         std::ranges::none_of(drawings_, [](const auto& drawing) { return drawing && drawing->ticket; });
}

void Gallery::dropTiles() {
  qDeleteAll(std::exchange(tiles_, {}));
  tiled_.clear();
}

void Gallery::makeTiles() {
  dropTiles();
  tiled_ = model_.blocks();
  for (std::size_t index = 0; index < tiled_.size(); ++index) {
    Tile* tile = tiles_.emplace_back(new Tile(tiled_[index], camera_));
    tile->setParent(this);
    connect(tile, &Tile::chosen, this, [this, index] { choose(index); });
    connect(tile, &Tile::opened, this, [this, index] {
      choose(index);
      emit opened();
    });
  }
  ImageView* first = &tiles_.first()->imageView();
  connect(first, &ImageView::resizedOnScreen, this, [this, first] {
    camera_.setViewSize(first->size() * first->devicePixelRatio());
    aim();
  });

  arrange();
  for (Tile* tile : tiles_) tile->show();
}

void Gallery::arrange() {
  // As if the image were square: a tile shows a part of it, and stripes may run either way.
  tileEqually({tiles_.begin(), tiles_.end()}, size(), {1, 1}, {{18, 56}, 120});
}

void Gallery::choose(std::size_t index) {
  if (index < model_.sweep().size()) return session_.adopt(model_.sweep()[index].outcome);
  session_.editJob([&](Job& job) { job.block = tiled_[index]; });
}

void Gallery::refresh() {
  if (isVisible()) {
    if (tiled_ != model_.blocks()) makeTiles();
    const Sweep& sweep = model_.sweep();
    while (drawings_.size() < sweep.size() && showing_.against < sweep.size())
      drawings_.push_back(drawingFor(sweep[drawings_.size()]));
    aim();
  }
  present();
}

std::shared_ptr<Gallery::Drawing> Gallery::drawingFor(const SweptBlock& swept) {
  const SweptBlock* base = showing_.against ? &model_.sweep()[*showing_.against] : nullptr;
  if (!swept.launched() || (base != nullptr && !base->launched())) return nullptr;
  Comparison comparison = swept.outcome.evidence.comparison;
  for (const auto& known : drawings_) {
    if (known && known->output.isSameAs(comparison.output)) return known;
  }
  if (base != nullptr) {
    comparison.reference = {base->outcome.evidence.comparison.output, comparison.reference.tolerance};
    comparison.unwritten = {};
  }

  const auto drawing = std::make_shared<Drawing>(Drawing{comparison.output});
  // The drawing holds the ticket, so it is there for as long as anything is delivered.
  const auto finish = [this, target = drawing.get()](const Picture& picture, std::uint64_t differing) {
    *target = {target->output, picture, differing};
    present();
  };
  const auto work = [finish, comparison, showing = showing_](PictureMaker& maker) {
    Frame frame;
    maker.setComparison(frame, comparison, {}, showing.style.forImage(comparison.output.layout()));
    Progress unreported;
    return std::bind_front(finish, frame[showing.view],
                           showing.against ? measure(comparison, unreported).defective() : 0);
  };
  drawing->ticket = pictures_.request(work, std::bind_front(finish, Picture(), 0));
  return drawing;
}

void Gallery::aim() {
  const Layout& image = session_.document().image.layout();
  if (const QSize size(image.width, image.height);
      !size.isEmpty() && std::exchange(imageSize_, size) != size) {
    camera_.setImageSize(size);
    aiming_ = true;
  }
  if (!aiming_ || imageSize_.isEmpty()) return;

  // Fitted into a tile, a large image's blocks would be too small to tell apart.
  camera_.fit();
  if (camera_.zoom() < devicePixelRatio()) {
    std::optional<Pixel> defect;
    for (const SweptBlock& swept : model_.sweep()) {
      if (!defect && swept.launched()) defect = swept.outcome.evidence.difference.placeOfDefect();
    }
    camera_.zoomTo(devicePixelRatio());
    camera_.centreWithinImage(defect ? QPointF(defect->x, defect->y)
                                     : QPointF(image.width, image.height) / 2);
  }
  aiming_ = true;
}

void Gallery::present() {
  if (tiled_ != model_.blocks()) return dropTiles();
  Picture scale;
  for (const auto& drawing : drawings_) {
    if (drawing && drawing->picture.texture &&
        (!scale.texture || drawing->picture.range.high > scale.range.high))
      scale = drawing->picture;
  }
  const Look& look = inspection_.look();
  const auto looked = [&](const Picture& picture, BlockSize block) {
    Frame frame;
    frame[showing_.view] = {picture.texture, scale.range, block, picture.scale};
    return look.pictureOf(frame, showing_.view);
  };
  const std::vector<BlockSize> fastest = model_.state() == SweepModel::State::Complete
                                             ? fastestCorrect(model_.sweep())
                                             : std::vector<BlockSize>();
  for (std::size_t index = 0; index < tiled_.size(); ++index) {
    ImageView::Content content;
    if (index < drawings_.size() && drawings_[index]) {
      content = {looked(drawings_[index]->picture, tiled_[index]),
                 look.shadingFor(drawings_[index]->output.layout())};
      content.shading.grid = look.gridInGallery;
    }
    Tile& tile = *tiles_[static_cast<qsizetype>(index)];
    tile.imageView().setContent(content);
    tile.setCaption(captionOf(index, fastest));
    tile.setCurrent(tiled_[index] == session_.job().block);
  }
  emit scaleChanged(looked(scale, {}));
}

Tile::Caption Gallery::captionOf(std::size_t index, const std::vector<BlockSize>& fastest) const {
  const Sweep& sweep = model_.sweep();
  if (index >= sweep.size()) {
    const bool running = model_.state() == SweepModel::State::Running;
    return {.notice = !running ? tr("Not run") : index == sweep.size() ? tr("Running…") : tr("Waiting")};
  }
  const Outcome& outcome = sweep[index].outcome;
  Tile::Caption caption{toQString(blockVerdict(sweep[index])), toQString(nameOf(outcome.diagnosis.verdict))};
  if (!sweep[index].launched()) {
    caption.notice = toQString(*outcome.evidence.launchFailure);
    return caption;
  }
  const Variation& runs = outcome.variation;
  if (runs.defectiveRuns > 0 && runs.defectiveRuns < runs.runs)
    caption.verdict += tr(" in %1 of %2 runs").arg(runs.defectiveRuns).arg(runs.runs);
  if (std::ranges::count(fastest, tiled_[index]) > 0)
    caption.verdict += fastest.size() == 1 ? tr(" · fastest") : tr(" · tied for fastest");
  caption.figures = tr("%1 wrong").arg(toQString(counted(outcome.evidence.difference.defective(), "pixel")));
  if (outcome.milliseconds)
    caption.time =
        toQString(duration(*outcome.milliseconds)) + (outcome.device.emulated ? tr(" emulated") : "");

  if (showing_.against) {
    const QString base = toQString(blockName(tiled_[*showing_.against]));
    const Drawing* drawing = index < drawings_.size() ? drawings_[index].get() : nullptr;
    caption.figures = drawing != nullptr && !drawing->ticket
                          ? tr("%1 unlike %2").arg(toQString(grouped(drawing->differing)), base)
                          : "";
    if (drawing == nullptr) caption.notice = tr("%1 has no result").arg(base);
  }
  return caption;
}

}  // namespace seamscope
