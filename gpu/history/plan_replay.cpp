#include "gpu/history/plan_replay.hpp"

#include "core/compare/difference.hpp"
#include "core/plan/launches.hpp"
#include "gpu/emulator/emulator_device.hpp"
#include "gpu/tracer/traced_run.hpp"

namespace seamscope::history {
namespace {

std::vector<std::byte> contentsOf(const Memory& memory) {
  return {memory.at(0), memory.at(memory.range.bytes)};
}

/// Notes where each block writes, and keeps a memory's contents before the first write to it.
class Surveyor final : public AccessObserver {
 public:
  Surveyor(LaunchSurvey& survey, std::uint64_t blocks) : survey_(survey), blocks_(blocks) {}

  bool see(const SeenAccess& access) override {
    if (access.reads() || access.isShared()) return false;
    if (access.bounds != SeenAccess::Bounds::Within) return true;
    const Memory& memory = *access.memory;
    auto target = std::ranges::find(targets, &memory, &Target::memory);
    if (target == targets.end()) {
      if (!survey_.before.contains(memory.number)) survey_.before[memory.number] = contentsOf(memory);
      target = targets.insert(target, {&memory, memory.buffer ? memory.rowStep() : memory.range.bytes});
    }
    if (access.action == Actor::Action::Atomic) survey_.atomics.insert(memory.number);
    const auto offset = static_cast<std::size_t>(memory.offsetOf(access.address));
    if (offset - target->rowStart >= target->pitch) {  // a division for each write would be most of the cost
      target->row = static_cast<int>(offset / target->pitch);
      target->rowStart = target->row * target->pitch;
    }
    const std::size_t first = offset - target->rowStart;
    const std::size_t last = first + access.bytes - 1;
    const bool wraps = last >= target->pitch;
    target->written.merge({1, static_cast<int>(wraps ? 0 : first), target->row,
                           static_cast<int>(std::min(last, target->pitch - 1)),
                           target->row + static_cast<int>(wraps ? last / target->pitch : 0)});
    return true;
  }

  void endBlock(std::uint64_t block) {
    for (Target& target : targets) {
      const PixelSet written = std::exchange(target.written, {});
      if (!target.memory->buffer || written.count == 0) continue;
      std::vector<Region>& covers = survey_.covers[*target.memory->buffer];
      covers.resize(blocks_);
      covers[block] = Region::spanning({written.left, written.top}, {written.right, written.bottom});
    }
  }

  struct Target {
    const Memory* memory = nullptr;
    std::size_t pitch = 0;
    /// Of the last write.
    int row = 0;
    std::size_t rowStart = 0;
    PixelSet written;
  };
  std::vector<Target> targets;

 private:
  LaunchSurvey& survey_;
  std::uint64_t blocks_;
};

}  // namespace

std::vector<std::uint64_t> LaunchSurvey::blocksAround(std::size_t buffer, Pixel byte) const {
  std::vector<std::uint64_t> blocks;
  const auto found = covers.find(buffer);
  for (std::size_t block = 0; found != covers.end() && block < found->second.size(); ++block) {
    if (found->second[block].contains(byte)) blocks.push_back(block);
  }
  return blocks;
}

Pixel bytePlaceOf(const Memory& buffer, const std::byte* address) {
  const auto pitch = static_cast<std::int64_t>(buffer.rowStep());
  const std::int64_t offset = buffer.offsetOf(address);
  const std::int64_t row = (offset < 0 ? offset - pitch + 1 : offset) / pitch;
  return {static_cast<int>(offset - row * pitch),
          static_cast<int>(std::clamp<std::int64_t>(row, -INT32_MAX / 2, INT32_MAX / 2))};
}

PlanReplay::PlanReplay(Plan plan, const std::filesystem::path& temp)
    : plan_(std::move(plan)),
      code_(plan_.program, temp, emulator::Module::Hooks::TracedWithComparisons),
      device_(openEmulator()) {
  tracer::requireLaunchable(plan_, *device_);
}

void PlanReplay::startOver() {
  watch_.reset();
  surveys_.clear();
  written_.clear();
  restored_.clear();
  changed_ = false;
  code_.resetVariables();
  bound_ = runner_.prepare(plan_, {});
  memories_.emplace(plan_, runner_, code_);
}

bool PlanReplay::surveyAlone(std::uint64_t block) {
  if (surveyed_) return false;
  if (!std::exchange(surveysBlocks_, true)) {
    startOver();
    surveys_.emplace_back();
  }
  rewindTo(0);
  Surveyor surveyor(surveys_[0], plan_.launches.at(0).grid.count());
  runBlock(block, surveyor);
  surveyor.endBlock(block);
  for (const Surveyor::Target& target : surveyor.targets)
    written_[target.memory->number].first = target.memory;
  return !watch_->hasStopped() && !surveyor.fences && surveys_[0].atomics.empty();
}

void PlanReplay::survey(Progress& progress) {
  if (surveyed_) return;
  surveysBlocks_ = false;
  startOver();
  for (std::size_t launch = 0; launch < bound_.size() && !fault_; ++launch) {
    const std::uint64_t blocks = plan_.launches[launch].grid.count();
    Surveyor surveyor(surveys_.emplace_back(), blocks);
    beginLaunch(launch);
    for (std::uint64_t block = 0; block < blocks && !fault_; ++block) {
      runBlock(block, surveyor);
      surveyor.endBlock(block);
      if (watch_->hasStopped()) fault_ = watch_->trace().fault;
      if (!fault_)
        progress.set(
            (static_cast<double>(launch) + static_cast<double>(block) / static_cast<double>(blocks)) /
            static_cast<double>(bound_.size()));
    }
    surveys_.back().fences = surveyor.fences;
    for (const Surveyor::Target& target : surveyor.targets)
      written_[target.memory->number].first = target.memory;
    keepWithinBudget();
  }
  for (auto& [number, memory] : written_) memory.second = contentsOf(*memory.first);
  changed_ = false;
  surveyed_ = true;
}

void PlanReplay::keepWithinBudget() {
  constexpr std::size_t budget = std::size_t{1} << 30;
  std::size_t bytes = 0;
  for (auto survey = surveys_.rbegin(); survey != surveys_.rend() && survey->canRunAgain; ++survey) {
    for (const auto& [number, contents] : survey->before) bytes += contents.size();
    if (bytes <= budget || survey == surveys_.rbegin()) continue;
    survey->before.clear();
    survey->canRunAgain = false;
  }
}

void PlanReplay::rewindTo(std::size_t launch) {
  if (std::exchange(changed_, false)) {
    for (const auto& [number, contents] : surveys_[launch_].before) restored_.erase(number);
  }
  // Another plan may have used the same library, and so the same variables.
  code_.resetVariables();
  for (const auto& [number, entry] : written_) {
    const auto& [memory, last] = entry;
    const auto writer = std::ranges::find_if(
        std::span(surveys_).subspan(launch),
        [&](const LaunchSurvey& survey) { return survey.before.contains(memory->number); });
    const std::vector<std::byte>& contents =
        writer == std::span(surveys_).end() ? last : writer->before.at(number);
    if (std::exchange(restored_[number], contents.data()) != contents.data() || !memory->buffer)
      std::ranges::copy(contents, memory->at(0));
  }
  if (launch < surveys_.size()) beginLaunch(launch);
}

void PlanReplay::beginLaunch(std::size_t launch) {
  launch_ = launch;
  watch_.reset();
  textures_.clear();
  linked_ = emulator::withTextures(bound_[launch], textures_);
  startWatch();
}

void PlanReplay::startWatch() {
  watch_.emplace(*memories_, sites_, plan_.resultBuffer().layout, 0);
  watch_->holdStores();
  watch_->beginLaunch(code_.entry(linked_.launch->kernel), linked_);
}

std::uint64_t PlanReplay::runBlock(std::uint64_t block, AccessObserver& observer, std::uint64_t mostWork) {
  if (watch_->hasStopped()) startWatch();
  changed_ = true;
  const std::uint64_t before = watch_->work();
  watch_->allowWork(mostWork);
  watch_->setObserver(&observer);
  watch_->runBlock(block, false);
  return watch_->work() - before;
}

}  // namespace seamscope::history
