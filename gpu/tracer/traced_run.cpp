#include "gpu/tracer/traced_run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <list>

#include "core/array/opencv.hpp"
#include "core/plan/launches.hpp"
#include "core/support/text.hpp"
#include "gpu/emulator/emulator_device.hpp"
#include "gpu/emulator/texture.hpp"
#include "gpu/tracer/garbage_places.hpp"

namespace seamscope::tracer {
namespace {

/// A block that needs this many times the whole budget is taken to wait for another, which cannot run.
constexpr std::uint64_t mostBudgets = 2;

/// About `count` blocks in the grid's corners, where indices go wrong first; each has neighbours to race
/// with.
std::vector<std::uint64_t> cornerBlocks(const Extent& grid, std::uint64_t count) {
  const auto ends = [](std::uint64_t size, std::uint64_t wanted) {
    std::vector<std::uint64_t> indices;
    wanted = std::clamp<std::uint64_t>(wanted, std::min<std::uint64_t>(size, 4), size);
    indices.reserve(wanted);
    for (std::uint64_t index = 0; index < wanted; ++index)
      indices.push_back(2 * index < wanted ? index : size - wanted + index);
    return indices;
  };
  const auto layers = ends(grid.z, 0);
  const auto rows = ends(grid.y, static_cast<std::uint64_t>(std::sqrt(count / layers.size())));
  const auto columns = ends(grid.x, count / layers.size() / rows.size());
  std::vector<std::uint64_t> blocks;
  for (const std::uint64_t z : layers) {
    for (const std::uint64_t y : rows) {
      for (const std::uint64_t x : columns) blocks.push_back((z * grid.y + y) * grid.x + x);
    }
  }
  return blocks;
}

double threadsOf(const Launch& launch) {
  return static_cast<double>(launch.grid.count()) * static_cast<double>(launch.block.count());
}

/// For each pixel, how many of its samples were written.
cv::Mat1b samplesWritten(const Memory& result) {
  const Layout& layout = result.layout;
  cv::Mat1b counts(layout.height, layout.width, std::uint8_t{0});
  for (int y = 0; y < layout.height; ++y) {
    for (std::size_t sample = 0; sample < layout.rowSamples(); ++sample) {
      if (result.shadow.wasWritten(y * result.pitch + sample * sampleBytes(layout.type)))
        ++counts[y][sample / layout.channels];
    }
  }
  return counts;
}

std::optional<Image> changesFrom(const std::set<GarbagePlace>& places, TracedRun& run) {
  for (const std::byte value : garbageValues) {
    if (std::optional<Image> changes = run.changesWith({value, places})) return changes;
  }
  return std::nullopt;
}

void followGarbage(Trace& trace, TracedRun& run) {
  const std::set<GarbagePlace> places = garbagePlacesIn(trace);
  const std::optional<Image> fromAll = places.empty() ? std::nullopt : changesFrom(places, run);
  if (!fromAll) return;
  for (const GarbagePlace& place : places) {
    if (const std::optional<Image> changes = places.size() == 1 ? fromAll : changesFrom({place}, run))
      blameGarbage(trace, place, *changes);
  }
}

KernelInfo sharedMemoryOf(const Launch& launch, const Plan& plan) {
  if (!plan.program) return {};
  const auto entry = std::ranges::find(plan.program->entries, launch.kernel, &Program::Entry::name);
  if (entry == plan.program->entries.end()) return {};
  return {.optedInSharedBytes = entry->optedInSharedBytes, .mostSharedBytes = mostDynamicSharedBytes};
}

class EmulatedTracer final : public Tracer {
 public:
  explicit EmulatedTracer(std::filesystem::path temp) : temp_(std::move(temp)) {}

  Trace trace(const Plan& plan, const TraceLimits& limits, Progress& progress) override {
    requireLaunchable(plan, *device_);
    std::optional<TracedCode>& code = plan.program ? own_ : builtIn_;
    if (!code || !code->serves(plan.program)) code.emplace(plan.program, temp_);

    PlanRunner runner(*device_);
    TracedRun run(plan, runner, *code, limits, progress);
    Trace trace = run.trace();
    followGarbage(trace, run);
    return trace;
  }

 private:
  std::filesystem::path temp_;
  std::unique_ptr<Device> device_ = openEmulator();
  std::optional<TracedCode> own_;
  std::optional<TracedCode> builtIn_;
};

}  // namespace

void requireLaunchable(const Plan& plan, const Device& device) {
  for (const Launch& launch : plan.launches)
    requireWithinLimits(launch, device.info().limits, sharedMemoryOf(launch, plan));
}

std::vector<BoundLaunch> TracedRun::prepare() {
  code_.resetVariables();
  return runner_.prepare(plan_, {});
}

void TracedRun::runLaunches(Watch& watch, const std::vector<BoundLaunch>& launches,
                            const std::function<bool(std::size_t)>& runBlocks) {
  for (std::size_t index = 0; index < launches.size(); ++index) {
    std::list<emulator::Texture> textures;
    const BoundLaunch launch = emulator::withTextures(launches[index], textures);
    watch.beginLaunch(code_.entry(launch.launch->kernel), launch);
    const bool goesOn = runBlocks(index);
    watch.endLaunch();
    if (!goesOn) break;
  }
}

Trace TracedRun::trace() {
  const std::vector<BoundLaunch> launches = prepare();
  MemoryMap memories(plan_, runner_, code_);
  Watch watch(memories, sites_, plan_.resultBuffer().layout, mostBudgets * limits_.budget);
  if (limits_.withReaches) watch.measureReaches(plan_.buffers.size());
  if (!limits_.withReaches) watch.checkHalos();  // a trial run has no use for that
  Trace extent;
  bool whole = true;
  runLaunches(watch, launches, [&](std::size_t index) { return whole = traceBlocks(watch, index, extent); });
  if (extent.overrun > 0) return extent;

  Trace trace = watch.trace();
  trace.launches = blocks_.size();
  for (const Launch& launch : plan_.launches) trace.kernels.push_back(kernelNameOf(launch));
  firstOutputs_ = outputs();
  if (whole) {
    const Buffer& result = plan_.resultBuffer();
    const cv::Mat written = samplesWritten(memories.buffer(plan_.result().index));
    trace.wroteAll = cv::countNonZero(written != result.layout.channels) == 0;
    if (!trace.wroteAll && result.contents != Contents::Poison) trace.untouched = fromMat(written == 0);
    return trace;
  }
  if (!limits_.withReaches && !watch.hasStopped()) checkRemainingHalos(trace, memories, launches);
  const bool starved = trace.fault && trace.fault->kind == Fault::Kind::Timeout;
  const std::size_t later = plan_.launches.size() - blocks_.size();
  trace.gaps.push_back(fmt::format(
      "The trace covers {} of {} of {}{}, since {}. The rest was not checked for races and stray accesses.",
      grouped(blocks_.back().size()), counted(plan_.launches[blocks_.size() - 1].grid.count(), "block"),
      plan_.launches.size() == 1 ? "the launch" : fmt::format("launch {}", blocks_.size()),
      later == 0 ? "" : fmt::format(", and not the {} after it", later),
      starved              ? "a thread ran too long, or waited for one that had yet to run"
      : watch.hasStopped() ? "a thread could not go on"
                           : "more would take too long"));
  return trace;
}

void TracedRun::checkRemainingHalos(Trace& trace, MemoryMap& memories,
                                    const std::vector<BoundLaunch>& launches) {
  constexpr Hazard::Kind kind = Hazard::Kind::WrongHalo;
  if (std::ranges::count(trace.hazards, kind, &Hazard::kind) > 0) return;
  Watch watch(memories, sites_, plan_.resultBuffer().layout, mostBudgets * limits_.budget);
  watch.checkHalos();
  runLaunches(watch, launches, [&](std::size_t index) {
    for (const std::uint64_t block : HaloCheck::blocksOf(plan_.launches[index].grid)) {
      if (index + 1 >= blocks_.size() && !watch.hasStopped()) watch.runBlock(block, false);
      progress_.checkpoint();
    }
    return !watch.hasStopped();
  });
  const Trace rest = watch.trace();
  std::ranges::copy_if(rest.hazards, std::back_inserter(trace.hazards),
                       [](const Hazard& hazard) { return hazard.kind == kind; });
  if (const auto map = rest.maps.find(kind); map != rest.maps.end()) trace.maps.insert(*map);
}

bool TracedRun::traceBlocks(Watch& watch, std::size_t index, Trace& trace) {
  const Launch& launch = plan_.launches[index];
  const std::uint64_t count = launch.grid.count();
  const auto budget = static_cast<double>(limits_.budget);
  const auto spent = [&] { return static_cast<double>(watch.work()); };
  const double start = spent();
  std::vector<std::uint64_t>& done = blocks_.emplace_back();
  const auto run = [&](std::uint64_t block) {
    watch.runBlock(done.emplace_back(block));
    progress_.set(std::min(spent() / budget, 0.99));
    return !watch.hasStopped();
  };

  // The first few show what the rest will cost.
  while (done.size() < count && (done.size() < 2 || spent() - start < budget / 40)) {
    if (!run(done.size())) return false;
  }
  const double perBlock = (spent() - start) / static_cast<double>(done.size());
  const double forThis = start + perBlock * static_cast<double>(count);
  double forAll = forThis;
  for (const Launch& later : std::span(plan_.launches).subspan(index + 1))
    forAll += perBlock * threadsOf(later) / static_cast<double>(launch.block.count());
  if (limits_.mayGiveUp && forAll > budget) {
    trace.overrun = forAll / budget;
    return false;
  }
  if (forThis > budget && done.size() < count) {
    const std::uint64_t first = done.size();
    for (const std::uint64_t block :
         cornerBlocks(launch.grid, static_cast<std::uint64_t>(std::max(budget - spent(), 0.0) / perBlock))) {
      if (block >= first && (spent() > 1.2 * budget || !run(block))) break;
    }
    return done.size() == count && !watch.hasStopped();
  }
  while (done.size() < count) {
    if (spent() > 1.5 * budget || !run(done.size())) return false;
  }
  return spent() < 1.5 * budget || index + 1 == plan_.launches.size();
}

std::vector<Image> TracedRun::outputs() const {
  std::vector<Image> images;
  for (std::size_t index = 0; index < plan_.buffers.size(); ++index) {
    const bool unfinished =
        blocks_.size() < plan_.launches.size() && plan_.buffers[index].contents != Contents::Input;
    if (index == plan_.result().index || unfinished)
      images.push_back(download(runner_.device(), runner_.view({index})));
  }
  return images;
}

std::optional<Image> TracedRun::changesWith(const Garbage& garbage) {
  const std::vector<BoundLaunch> launches = prepare();
  MemoryMap memories(plan_, runner_, code_);
  Watch watch(memories, sites_, plan_.resultBuffer().layout, mostBudgets * limits_.budget, garbage);
  runLaunches(watch, launches, [&](std::size_t index) {
    for (const std::uint64_t block : blocks_[index]) {
      watch.runBlock(block);
      progress_.checkpoint();
    }
    return index + 1 < blocks_.size();
  });

  Image changes(plan_.resultBuffer().layout.mask());
  std::fill_n(changes.data(), changes.layout().bytes(), std::byte{0});
  bool any = false;
  for (std::size_t index = 0; const Image& second : outputs()) {
    const Image& first = firstOutputs_[index++];
    const std::size_t bytes = first.layout().pixelBytes();
    for (std::size_t pixel = 0; pixel < first.layout().pixels(); ++pixel) {
      if (std::memcmp(first.data() + pixel * bytes, second.data() + pixel * bytes, bytes) == 0) continue;
      any = true;
      if (first.layout().mask() == changes.layout()) changes.data()[pixel] = std::byte{255};
    }
  }
  return any ? std::optional(changes) : std::nullopt;
}

std::unique_ptr<Tracer> openTracer(const std::filesystem::path& temp) {
  return std::make_unique<EmulatedTracer>(temp);
}

}  // namespace seamscope::tracer
