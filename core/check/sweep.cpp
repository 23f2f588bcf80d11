#include "core/check/sweep.hpp"

#include <algorithm>
#include <future>

#include "core/check/memory_count.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

/// Their quartiles overlap, or their medians are closer than two sweeps of one block come.
bool withinNoise(const Timing& fastest, const Timing& other) {
  constexpr double driftShare = 0.01;
  constexpr double driftMilliseconds = 0.0002;
  return other.low <= fastest.high ||
         other.median - fastest.median <= std::max(driftShare * fastest.median, driftMilliseconds);
}

}  // namespace

bool SweptBlock::isCounted() const {
  return outcome.memory && !outcome.memory->kernels.empty();
}

SweptBlock SweptBlock::figuresOnly() const {
  SweptBlock light = *this;
  Comparison& comparison = light.outcome.evidence.comparison;
  for (Image* image : {&comparison.output, &comparison.unwritten, &light.outcome.variation.changes,
                       &light.outcome.variation.lastOutput}) {
    *image = Image(image->layout(), nullptr);
  }
  light.outcome.evidence.again = {};
  light.outcome.evidence.otherBlock.reset();
  light.outcome.evidence.otherOutputs.clear();
  if (auto& trace = light.outcome.evidence.trace)
    trace = std::make_shared<Trace>(Trace{.gaps = trace->gaps, .smaller = trace->smaller});
  for (Finding& finding : light.outcome.diagnosis.findings) finding.map = {};
  if (auto& memory = light.outcome.memory) {
    MemoryCost figures = *memory;
    for (KernelCost& kernel : figures.kernels) {
      for (LineCost& line : kernel.lines) line.example.picture = {};
    }
    memory = std::make_shared<const MemoryCost>(std::move(figures));
  }
  return light;
}

const std::vector<BlockSize>& defaultSweepBlocks() {
  static const std::vector<BlockSize> blocks{{8, 8},  {16, 16}, {32, 8},  {32, 32},
                                             {64, 4}, {8, 32},  {256, 1}, {13, 7}};
  return blocks;
}

std::vector<BlockSize> powerOfTwoBlocks() {
  std::vector<BlockSize> blocks;
  for (const int threads : {256, 128, 512, 1024, 64, 32, 16, 8, 4, 2, 1}) {
    for (int width = threads; width > 0; width /= 2) blocks.push_back({width, threads / width});
  }
  return blocks;
}

void Sweeper::run(const std::vector<BlockSize>& blocks, const Tools& tools, Progress& progress,
                  const std::function<void(SweptBlock)>& take) {
  Progress counting(&progress);
  std::future<void> count;
  const auto waitForCount = [&] {
    if (!count.valid()) return;
    progress.begin(Phase::CountingMemory);
    count.get();
  };
  for (const BlockSize block : blocks) {
    SweptBlock swept = check(block, tools.checker, tools.device, progress);
    waitForCount();
    count = std::async(std::launch::async, [&, swept = std::move(swept)]() mutable {
      Outcome& outcome = swept.outcome;
      // With no reference, the evidence may be that of another block, which disagreed.
      if (outcome.evidence.block == outcome.used.block)
        outcome.memory = memoryCostOf(outcome, tools.emulator, counting, quickMemoryBudget);
      take(std::move(swept));
    });
    // A GPU goes on with the next block meanwhile. The emulator's timed runs need every core.
    if (tools.device.info().emulated) waitForCount();
  }
  waitForCount();
}

SweptBlock Sweeper::check(BlockSize block, Checker& checker, Device& device, Progress& progress) {
  CheckObserver nobody;
  job_.block = block;
  SweptBlock swept{checker.check(job_, device, progress, nobody)};
  Outcome& outcome = swept.outcome;
  job_.workload = outcome.job.workload;  // of several parts, every block gets the same
  Comparison& comparison = outcome.evidence.comparison;
  if (swept.finished()) {
    if (first_.empty()) first_ = comparison.output;
    swept.sameAsFirst = sameBits(first_, comparison.output, comparison.judgedRegion());
    if (swept.sameAsFirst && !comparison.judged) comparison.output = first_;
  }
  outcome.variation.lastOutput = comparison.output;  // any of its runs will do to go on from

  if (outcome.performance && !device.info().emulated) {
    if (!copyRate_) copyRate_ = copyBandwidth(device, *outcome.performance);
    swept.shareOfCopy = outcome.performance->gigabytesPerSecond() / *copyRate_;
  }
  return swept;
}

Verdict verdictOf(const Sweep& sweep) {
  Verdict worst = Verdict::Match;
  for (const SweptBlock& swept : sweep) worst = std::max(worst, swept.outcome.diagnosis.verdict);
  return worst;
}

std::vector<BlockSize> fastestCorrect(const Sweep& sweep) {
  std::vector<const Outcome*> correct;
  for (const SweptBlock& swept : sweep) {
    const Outcome& outcome = swept.outcome;
    if (!outcome.device.emulated && !outcome.isDefect() && outcome.performance) correct.push_back(&outcome);
  }
  std::ranges::stable_sort(correct, {},
                           [](const Outcome* outcome) { return outcome->performance->time.median; });
  std::vector<BlockSize> tied;
  for (const Outcome* outcome : correct) {
    if (withinNoise(correct.front()->performance->time, outcome->performance->time))
      tied.push_back(outcome->used.block);
  }
  return tied;
}

}  // namespace seamscope
