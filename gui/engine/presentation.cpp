#include "gui/engine/presentation.hpp"

#include "gui/model/jobs.hpp"

namespace seamscope {
namespace {

/// Which scenes are run ahead of time, as distances from the current one. The most urgent comes first.
constexpr std::array preparedDistances{0, 1, -1, 2, 3, 4};

TourScene inBlocksOf(TourScene scene, BlockSize block) {
  scene.job.block = block;
  return scene;
}

TourScene twinOf(TourScene scene) {
  scene.fixed = !scene.fixed;
  return scene;
}

}  // namespace

Presentation::Presentation(Tour tour, int index, const std::string& device, bool wraps)
    : tour_(std::move(tour)), wraps_(wraps), runner_(device) {
  pause_.setSingleShot(true);
  pause_.setInterval(300);
  connect(&pause_, &QTimer::timeout, this, &Presentation::schedule);
  goTo(index);
}

std::optional<int> Presentation::neighbour(int distance) const {
  const int index = wraps_ ? ((index_ + distance) % count() + count()) % count() : index_ + distance;
  return index >= 0 && index < count() ? std::optional(index) : std::nullopt;
}

std::shared_ptr<const SceneResult> Presentation::prepared(int index) const {
  return prepared_.contains(index) ? prepared_.at(index) : nullptr;
}

void Presentation::goTo(int index) {
  index_ = index;
  scene_ = tour_.scenes.at(index);
  viewChanged_ = edited_ = false;
  ++request_;
  settings_.clear();
  std::erase_if(prepared_, [this](const auto& entry) {
    return std::ranges::none_of(preparedDistances, [&](int distance) {
      return neighbour(distance) == entry.first || neighbour(-distance) == entry.first;
    });
  });
  if (!prepared_.contains(index) && !(progress() != nullptr && preparing_ == index)) prepare(index);
  adopt(prepared(index));
}

void Presentation::changeView(const std::function<void(ViewSettings&)>& change) {
  change(scene_.viewSettings);
  viewChanged_ = true;
  emit changed();
  schedule();
}

void Presentation::setBlock(BlockSize block) {
  change(inBlocksOf(draft(), block));
}

void Presentation::flip() {
  TourScene twin = twinOf(draft());
  // A caption was written for either the faulty or the fixed kernel, and would be wrong for the other.
  const TourScene& written = tour_.scenes.at(index_);
  const bool asWritten = twin.fixed == written.fixed;
  twin.caption = asWritten ? written.caption : "";
  twin.emulatedCaption = asWritten ? written.emulatedCaption : "";
  change(std::move(twin));
}

void Presentation::runAgain() {
  TourScene scene = draft();
  if (!scene.image.files.empty()) scene.image.open = {};
  reloadSources(scene.job);
  if (scene.program) ++scene.program->revision;
  settings_.clear();
  result_ = nullptr;
  change(std::move(scene));
}

Presentation::Setting Presentation::settingOf(const TourScene& scene) {
  const BlockSize block = scene.job.block.value_or(BlockSize());
  return {block.width, block.height, !scene.job.block && scene.job.abilities().findsBlock, scene.fixed};
}

BlockSize Presentation::blockBeside(int direction) const {
  const std::vector<BlockSize>& blocks = defaultSweepBlocks();
  const auto count = std::ssize(blocks);
  const BlockSize now = result_ && result_->hasOutcome() ? result_->outcome().used.block
                                                         : scene_.job.block.value_or(BlockSize());
  const auto place = std::ranges::find(blocks, now) - blocks.begin();
  return blocks.at(place == count && direction > 0 ? 0 : (place + count + direction) % count);
}

TourScene Presentation::draft() const {
  TourScene scene = scene_;
  if (result_ && result_->failure.isEmpty()) scene.image.open = result_->document;
  scene.outcome = nullptr;
  return scene;
}

std::vector<TourScene> Presentation::oneKeyAway() const {
  if (wraps_ || scene_.isSeries() || !scene_.job.abilities().runsKernel || !result_->failure.isEmpty())
    return {};
  std::vector<TourScene> scenes;
  if (scene_.hasTwin()) scenes.push_back(twinOf(draft()));
  // A user's kernel may crash in a block that nobody has asked for.
  if (!scene_.job.abilities().editable)
    scenes.insert(scenes.end(), {inBlocksOf(draft(), blockBeside(1)), inBlocksOf(draft(), blockBeside(-1))});
  return scenes;
}

void Presentation::change(TourScene scene) {
  if (result_ && !oneKeyAway().empty()) settings_[settingOf(scene_)] = result_;
  scene_ = std::move(scene);
  edited_ = true;
  ++request_;
  const auto ready = settings_.find(settingOf(scene_));
  if (ready != settings_.end()) return adopt(ready->second);
  runCurrent(nullptr);
  adopt(nullptr);
}

void Presentation::adopt(std::shared_ptr<const SceneResult> result) {
  result_ = std::move(result);
  pause_.start();
  emit changed();
  schedule();
}

void Presentation::schedule() {
  if (progress() != nullptr || !result_) return;
  const bool loops = scene_.viewSettings.loop && result_->failure.isEmpty() && !scene_.isSeries();
  for (const int distance : preparedDistances) {
    const std::optional<int> index = neighbour(distance);
    // A looping scene waits only for the next scene to be prepared, or it would stand still when it is first
    // seen.
    if (index && !prepared_.contains(*index) && (loops ? distance == 1 : distance != 0))
      return prepare(*index);
  }
  if (!loops) return prepareSetting();
  if (!pause_.isActive()) runCurrent(result_);
}

void Presentation::prepareSetting() {
  const std::vector<TourScene> wanted = oneKeyAway();
  std::erase_if(settings_,
                [&](const auto& entry) { return std::ranges::count(wanted, entry.first, settingOf) == 0; });
  const auto next = std::ranges::find_if(
      wanted, [this](const TourScene& scene) { return !settings_.contains(settingOf(scene)); });
  if (next == wanted.end()) return;
  preparing_.reset();
  runner_.run(*next, nullptr,
              [this, setting = settingOf(*next),
               request = request_](const std::shared_ptr<const SceneResult>& result) {
                if (request == request_) settings_[setting] = result;
                schedule();
              });
}

void Presentation::prepare(int index) {
  preparing_ = index;
  runner_.run(tour_.scenes.at(index), nullptr,
              [this, index](const std::shared_ptr<const SceneResult>& result) {
                prepared_[index] = result;
                if (index == index_ && !result_) return adopt(result);
                emit preparedAhead();
                schedule();
              });
}

void Presentation::runCurrent(const std::shared_ptr<const SceneResult>& earlier) {
  preparing_.reset();
  if (earlier) edited_ = true;
  runner_.run(scene_, earlier, [this, request = request_](const std::shared_ptr<const SceneResult>& result) {
    request == request_ ? adopt(result) : schedule();
  });
}

}  // namespace seamscope
