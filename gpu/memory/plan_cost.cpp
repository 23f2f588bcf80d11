#include "gpu/memory/plan_cost.hpp"

#include <fmt/format.h>

#include <list>
#include <set>

#include "core/plan/launches.hpp"
#include "core/support/text.hpp"
#include "core/support/tokens.hpp"
#include "core/trace/trace_request.hpp"
#include "gpu/emulator/emulator_device.hpp"
#include "gpu/emulator/texture.hpp"
#include "gpu/memory/kernel_tally.hpp"
#include "gpu/tracer/traced_run.hpp"

namespace seamscope::memory {
namespace {

constexpr std::size_t mostDifferentLaunches = 32;
/// For the blocks that run only to give later launches their input. About a second.
constexpr std::uint64_t mostUncountedWork = 200'000'000;

/// Launches that differ at most in their buffers, as a loop's do, are taken to cost the same.
struct AlikeLaunches {
  std::size_t first = 0;
  std::uint64_t count = 0;
};

std::vector<AlikeLaunches> groupsOf(const Plan& plan) {
  std::vector<AlikeLaunches> groups;
  std::map<std::string, std::size_t> known;
  for (std::size_t index = 0; index < plan.launches.size(); ++index) {
    const auto [group, isNew] = known.try_emplace(keyWithoutBuffers(plan.launches[index]), groups.size());
    if (isNew) groups.push_back({index});
    ++groups[group->second].count;
  }
  return groups;
}

/// The names in declarations of __constant__ variables, which have a cache of their own.
std::set<std::string> constantsOf(const Plan& plan) {
  std::set<std::string> names;
  bool declares = false;
  for (const Token& token : tokenize(plan.program ? plan.program->source : "")) {
    declares = token == "__constant__" || (declares && token != ";");
    if (declares && token.isName()) names.insert(token.text);
  }
  return names;
}

class PlanCount {
 public:
  PlanCount(const Plan& plan, PlanRunner& runner, const tracer::TracedCode& code, tracer::Sites& sites,
            Progress& progress)
      : plan_(plan), runner_(runner), code_(code), sites_(sites), progress_(progress) {}

  MemoryCost run(std::uint64_t budget) {
    std::vector<AlikeLaunches> groups = groupsOf(plan_);
    if (groups.size() > mostDifferentLaunches) {
      gaps_.insert(fmt::format(
          "The launches from number {} on were not all counted, since only {} different ones are.",
          groups[mostDifferentLaunches].first + 1, mostDifferentLaunches));
      groups.resize(mostDifferentLaunches);
    }
    for (const AlikeLaunches& group : groups) {
      // No address of a built-in filter depends on a pixel's value.
      const bool feedsLater = plan_.program && &group != &groups.back();
      countLaunch(group, budget / groups.size(), feedsLater);
      progress_.set(static_cast<double>(&group - groups.data()) / static_cast<double>(groups.size()));
    }
    MemoryCost cost{.gaps = {gaps_.begin(), gaps_.end()}};
    for (const auto& [key, tally] : tallies_) {
      if (KernelCost kernel = tally.cost(); !kernel.lines.empty()) cost.kernels.push_back(std::move(kernel));
    }
    return cost;
  }

 private:
  KernelTally& tallyOf(const Launch& launch) {
    const std::string key = launch.kernel + " " + describe(launch.block);
    const auto known = std::ranges::find(tallies_, key, [](const auto& each) { return each.first; });
    return (known == tallies_.end() ? tallies_.emplace_back(key, KernelTally(launch, sites_)) : *known)
        .second;
  }

  bool isCounted(const Memory& memory, const std::list<emulator::Texture>& textures) {
    const bool isTexture = std::ranges::any_of(
        textures, [&](const emulator::Texture& texture) { return memory.range.contains(texture.data); });
    const bool isConstant =
        !memory.buffer && memory.space == Memory::Space::Global && constants_.contains(memory.name);
    if (isTexture) gaps_.insert("Reads of textures are not counted, since they have a layout of their own.");
    return !isTexture && !isConstant;
  }

  void countLaunch(const AlikeLaunches& group, std::uint64_t budget, bool feedsLater) {
    const Launch& launch = plan_.launches[group.first];
    std::list<emulator::Texture> textures;
    const BoundLaunch linked = emulator::withTextures(bound_[group.first], textures);
    tracer::Watch watch(memories_, sites_, plan_.resultBuffer().layout, 0);
    watch.beginLaunch(code_.entry(launch.kernel), linked);
    ThreadPaths threads([&](const Memory& memory) { return isCounted(memory, textures); });
    const auto record = [&](const SampledBlock& block) {
      progress_.checkpoint();
      if (threads.record(watch, block.number, launch.block.count())) return true;
      const std::optional<Fault> fault = watch.trace().fault;
      gaps_.insert(fmt::format("The counts of {} are incomplete, since {}.", kernelNameOf(launch),
                               fault && fault->kind != Fault::Kind::Timeout
                                   ? "a thread could not go on"
                                   : "a block ran too long, or waited for one that had yet to run"));
      return false;
    };

    // The first block shows how many fit into the budget.
    if (!record(sampleOf(launch, 0)[0])) return;
    constexpr std::uint64_t leastStepsOfThread = 8;
    const std::vector<SampledBlock> sample =
        sampleOf(launch, budget / (threads.steps() + leastStepsOfThread * launch.block.count()));
    KernelTally& tally = tallyOf(launch);
    tally.beginLaunch(launch, group.count);
    for (const SampledBlock& block : sample) {
      if (&block != sample.data() && !record(block)) break;
      tally.add(threads, block);
    }
    tally.endLaunch();
    if (feedsLater) runTheRest(launch.grid, sample, watch);
  }

  void runTheRest(const Extent& grid, const std::vector<SampledBlock>& sample, tracer::Watch& watch) {
    std::set<std::uint64_t> done;
    for (const SampledBlock& block : sample) done.insert(block.number);
    const std::uint64_t start = watch.work();
    watch.allowWork(workLeft_);
    for (std::uint64_t block = 0; block < grid.count() && !watch.hasStopped(); ++block) {
      if (!done.contains(block)) watch.runBlock(block, false);
      progress_.checkpoint();
    }
    workLeft_ -= std::min(workLeft_, watch.work() - start);
    if (watch.hasStopped()) {
      gaps_.insert(
          "Later launches were counted on input that earlier ones had written only in part. That matters "
          "only where a pixel's value decides an address.");
    }
  }

  const Plan& plan_;
  PlanRunner& runner_;
  const tracer::TracedCode& code_;
  tracer::Sites& sites_;
  Progress& progress_;
  std::set<std::string> constants_ = constantsOf(plan_);
  std::vector<BoundLaunch> bound_ = runner_.prepare(plan_, {});
  tracer::MemoryMap memories_{plan_, runner_, code_};
  std::list<std::pair<std::string, KernelTally>> tallies_;
  std::set<std::string> gaps_;
  std::uint64_t workLeft_ = mostUncountedWork;
};

}  // namespace

MemoryCost MemoryCounter::count(const Plan& plan, std::uint64_t budget, Progress& progress) {
  if (!device_) runner_.emplace(*(device_ = openEmulator()));
  tracer::requireLaunchable(plan, *device_);
  if (!code_ || !code_->serves(plan.program)) {
    sites_.reset();
    code_.emplace(plan.program, temp_, emulator::Module::Hooks::TracedWithComparisons);
    sites_.emplace(*code_);
  }
  code_->resetVariables();
  return PlanCount(plan, *runner_, *code_, *sites_, progress).run(budget);
}

}  // namespace seamscope::memory
