#include "core/check/memory_count.hpp"

#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

/// No address of a built-in filter depends on a pixel's value, so the child process need not be sent them.
/// It does need the tables, since a weight of 0 is skipped.
Plan withoutPictures(Plan plan) {
  constexpr std::size_t largestTable = 1 << 16;
  for (Buffer& buffer : plan.buffers) {
    if (buffer.layout.pixels() <= largestTable) continue;
    buffer.contents = Contents::Zero;
    buffer.image = {};
  }
  return plan;
}

MemoryCost countOutcome(const Outcome& outcome, Device& device, Progress& progress, std::uint64_t budget) {
  const std::optional<Fault>& fault = outcome.evidence.fault;
  if (!outcome.job.abilities().runsKernel) return uncounted("This output was made elsewhere.");
  if (!outcome.emulatorPlan) return uncounted("The kernel has what only a GPU runs, such as inline PTX.");
  if (outcome.evidence.launchFailure && !fault) return uncounted("The launch was refused.");
  if (fault && fault->kind == Fault::Kind::Timeout) return uncounted("The kernel does not end.");

  const Plan& plan = *outcome.emulatorPlan;
  MemoryCost cost = memoryCostOf(plan, device, progress, budget);
  const Image& output = outcome.evidence.comparison.output;
  for (KernelCost& kernel : cost.kernels) {
    for (LineCost& line : kernel.lines) {
      ExampleWarp& example = line.example;
      if (example.buffer == plan.result().index && example.layout == output.layout())
        example.picture = output;
    }
  }
  return cost;
}

}  // namespace

MemoryCost memoryCostOf(const Plan& plan, Device& device, Progress& progress, std::uint64_t budget) try {
  progress.begin(Phase::CountingMemory);
  MemoryCost cost = device.sandbox().trialTracer().memoryCost(plan.program ? plan : withoutPictures(plan),
                                                              budget, progress);
  for (KernelCost& kernel : cost.kernels) {
    for (LineCost& line : kernel.lines) {
      if (line.example.buffer) line.example.picture = plan.buffers.at(*line.example.buffer).image;
    }
  }
  if (cost.kernels.empty() && cost.gaps.empty()) cost.gaps = {"No thread touches global or shared memory."};
  return cost;
} catch (const CompileError& error) {
  return uncounted("The emulator cannot compile the kernel: " + error.messages().at(0).text + ".");
} catch (const Error& error) {
  return uncounted(error.what());
}

std::shared_ptr<const MemoryCost> memoryCostOf(const Outcome& outcome, Device& device, Progress& progress,
                                               std::uint64_t budget) {
  return std::make_shared<const MemoryCost>(countOutcome(outcome, device, progress, budget));
}

}  // namespace seamscope
