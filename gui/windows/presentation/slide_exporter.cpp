#include "gui/windows/presentation/slide_exporter.hpp"

#include <fmt/format.h>
#include <QBuffer>
#include <QPdfWriter>
#include "core/files/animation.hpp"
#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/options/recipe_file.hpp"
#include "gui/engine/background.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {
namespace {

constexpr QSize slideSize(1920, 1080);
constexpr QSize frameSize(1280, 720);

}  // namespace

struct SlideExporter::Pdf {
  Pdf() {
    bytes.open(QIODevice::WriteOnly);
    writer.setCreator("Seamscope");
    writer.setResolution(144);
    writer.setPageSize(QPageSize(slideSize / 2, "", QPageSize::ExactMatch));
    writer.setPageMargins({});
    painter.begin(&writer);
  }

  QBuffer bytes;
  QPdfWriter writer{&bytes};
  QPainter painter;
};

SlideExporter::SlideExporter(std::vector<TourScene> scenes, int runs, const std::string& device,
                             std::filesystem::path path)
    : scenes_(std::move(scenes)),
      runs_(runs),
      path_(std::move(path)),
      animated_(hasExtension(path_, {".gif"})),
      runner_(device) {
  if (!hasExtension(path_, {".pdf", ".png", ".gif"}))
    throw Error(fmt::format("Cannot save \"{}\": the extension must be .pdf, .png or .gif.", path_.string()));
  if (animated_ && count() > static_cast<int>(mostFrames))
    throw Error(fmt::format("An animation has {} frames at most, not {}.", mostFrames, count()));
  // Every name is checked first, so that a refusal leaves no slide behind.
  const bool numbersFiles = hasExtension(path_, {".png"});
  for (int index = 0; index < (numbersFiles ? count() : 1); ++index)
    checkWritable(numbersFiles ? numbered(index) : path_);
  if (hasExtension(path_, {".pdf"})) pdf_ = std::make_unique<Pdf>();
  next(nullptr);
}

SlideExporter::~SlideExporter() = default;

std::unique_ptr<SlideExporter> SlideExporter::animate(TourScene scene, std::vector<BlockSize> blocks,
                                                      const std::string& device,
                                                      const std::filesystem::path& path) {
  constexpr int usualRuns = 12;
  if (scene.program || scene.textOnly)
    throw Error("Only a filter or a kernel can be animated, and not a whole program or a slide of text.");
  if (!scene.job.abilities().runsKernel)
    throw Error("Comparing two images runs no kernel, so there is nothing to animate.");
  if (blocks.empty()) blocks = scene.blocks;
  const std::vector<std::string> variants = std::exchange(scene.variants, {});
  if (!scene.blocks.empty() || !variants.empty())
    scene.caption = scene.emulatedCaption = "";  // it is about them all
  scene.blocks.clear();
  scene.outcome = nullptr;
  scene.viewSettings.times = false;
  scene.title.reset();
  if (scene.caption.empty())
    scene.caption = blocks.empty() ? "{kernel}, run {runs}" : "{kernel} in {block} blocks";
  std::vector<TourScene> frames;
  for (const BlockSize block : blocks) {
    frames.push_back(scene);
    frames.back().job.block = block;
  }
  for (const std::string& variant : blocks.empty() ? variants : std::vector<std::string>()) {
    frames.push_back(scene);
    switchVariant(frames.back().job, variant);
    frames.back().caption = "{kernel}";
  }
  if (!frames.empty()) return std::make_unique<SlideExporter>(frames, 1, device, path);
  const int runs = std::exchange(scene.job.runs, 1);
  // A looping scene's `runs` says only how many runs it starts with, so it does not set the length.
  return std::make_unique<SlideExporter>(
      std::vector{scene}, runs > 1 && !scene.viewSettings.loop ? runs : usualRuns, device, path);
}

std::filesystem::path SlideExporter::numbered(int index) const {
  return path_.parent_path() / fmt::format("{}-{:0{}}{}", path_.stem().string(), index + 1,
                                           count() > 99 ? 3 : 2, path_.extension().string());
}

void SlideExporter::next(const std::shared_ptr<const SceneResult>& last) {
  const TourScene& scene = scenes_.at(done_ / runs_);
  runner_.run(scene, runs_ > 1 ? last : nullptr,
              [this, &scene](const std::shared_ptr<const SceneResult>& result) {
                if (animated_ && !result->failure.isEmpty()) return emit failed(result->failure);
                if (!result->failure.isEmpty())
                  failures_ << tr("Scene %1: %2").arg(done_ + 1).arg(result->failure);
                try {
                  record({scene, *result, done_, count()});
                } catch (const std::exception&) {
                  return emit failed(currentErrorText());
                }
                emit advanced(++done_, count());
                done_ < count() ? next(result) : finish();
              });
}

void SlideExporter::record(const Slide& slide) {
  if (pdf_) {
    if (done_ > 0) pdf_->writer.newPage();
    painter_.paint(pdf_->painter, slideSize, slide);
  } else if (animated_) {
    frames_.push_back(fromQImage(painter_.paint(frameSize, slide).image));
  } else {
    saveImage(numbered(done_), fromQImage(painter_.paint(slideSize, slide).image));
  }
}

void SlideExporter::finish() {
  if (pdf_) pdf_->painter.end();
  const double seconds = runs_ > 1 ? 0.25 : 1.2;
  const bool oneFile = pdf_ || animated_;
  QString saved = QString::fromStdString(oneFile ? path_ : numbered(0));
  if (!oneFile && count() > 1) saved += tr(" to %1").arg(numbered(count() - 1).filename().c_str());
  inBackground(
      *this,
      [path = path_, frames = frames_, seconds, pdf = pdf_ ? pdf_->bytes.data().toStdString() : ""] {
        if (!pdf.empty()) saveBytes(path, pdf);
        if (!frames.empty()) saveAnimation(path, frames, seconds);
        return true;
      },
      [this, saved](bool /*done*/) { emit finished(saved, failures_); },
      [this](const QString& message) { emit failed(message); });
}

}  // namespace seamscope
