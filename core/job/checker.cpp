#include "core/job/checker.hpp"

#include <random>

#include "core/job/check_notes.hpp"

namespace seamscope {
namespace {

std::uint64_t newSeed() {
  return std::random_device()() % 1000000;  // short enough to read off a screen and type
}

/// `output` is the result's own, when it has been downloaded already.
Evidence gather(Device& device, const DeviceResult& result, const Image& output, Comparison comparison,
                Progress& progress) {
  progress.begin(Stage::Comparing);
  comparison.output = output.empty() ? download(device, result.output) : output;
  comparison.unwritten = result.unwritten ? download(device, *result.unwritten) : Image();
  return {.comparison = comparison,
          .difference = measure(comparison, progress),
          .strayWrites = result.strayWrites,
          .launchFailure = result.launchFailure};
}

}  // namespace

Outcome Checker::check(Job job, Device& device, Progress& progress, CheckObserver& observer) {
  progress.begin(Stage::Preparing);

  if (!input_.source.isSameAs(job.image) || input_.conversion != job.conversion) {
    input_ = prepare(job.image, job.conversion);
  }
  observer.inputReady(input_.image);
  const std::optional<Region> judged = job.scope.regionIn(job.image.layout());

  const Filter& filter = findFilter(job.filter);
  const Variant& variant = filter.variant(job.variant);
  job.parameters = filter.complete(variant, job.parameters);
  job.shake = job.shake.value_or(variant.faulty());
  job.seed = job.seed.value_or(newSeed());
  filter.requireIntermediate(variant, job.parameters, job.intermediate);
  const FilterCall call{input_.image, input_.fullScale, job.parameters, job.intermediate};
  references_.focusOn(filter, call);

  if (!runner_ || &runner_->device() != &device) runner_.emplace(device);
  const Plan plan = variant.plan(call, job.block);
  const Schedule schedule{.shake = *job.shake, .watch = variant.faulty(), .seed = *job.seed};
  const DeviceResult result = runner_->run(plan, call.image, schedule, progress);
  observer.resultReady(device, result);

  if (!references_.has(filter, call)) observer.waitingForReference();
  progress.begin(Stage::Reference);
  Reference reference = references_.get(filter, call, progress);
  const bool usesOwnTolerance = !job.tolerance;
  job.tolerance = reference.tolerance = job.tolerance.value_or(reference.tolerance);
  observer.referenceReady(reference);

  Outcome outcome{.job = job, .device = device.info(), .input = call.image, .notes = input_.notes};
  outcome.evidence = gather(device, result, {}, {.reference = reference, .judged = judged}, progress);
  outcome.diagnosis = diagnose(outcome.evidence);
  outcome.variation = Variation().with(outcome.evidence.comparison, outcome.isDefect());
  outcome.replayable = device.info().emulated && schedule.watch;

  if (!result.launchFailure && !plan.launches.empty()) {
    std::vector<double> times = runAgain(plan, schedule, outcome, progress, observer);
    // With several runs, the very first is the warm-up.
    const bool warm = result.ranTwice && plan.repeatableFrom == 0;
    if (result.milliseconds && (warm || job.runs == 1)) times.push_back(*result.milliseconds);
    const Timing time = runner_->time(plan, call.image, std::min(job.runs, 5), times, progress);
    outcome.performance = performanceOf(plan, device, time);
    outcome.milliseconds = time.median;
  }
  outcome.addNotes(checkNotes(outcome, variant.faulty(), usesOwnTolerance));
  return outcome;
}

Outcome Checker::check(Job job, Device& device) {
  Progress progress;
  CheckObserver nobody;
  return check(std::move(job), device, progress, nobody);
}

std::vector<double> Checker::runAgain(const Plan& plan, Schedule schedule, Outcome& outcome,
                                      Progress& progress, CheckObserver& observer) {
  Device& device = runner_->device();
  std::vector<double> times;
  for (int run = 1; run < outcome.job.runs; ++run) {
    ++schedule.seed;
    progress.setRun(run + 1, outcome.job.runs);
    const Comparison shown = outcome.evidence.comparison;
    Image output;
    bool unchanged = false;
    PlanRunner::Recognizer recognize;
    if (outcome.variation.changedPixels == 0 && shown.unwritten.empty()) {
      recognize = [&](const DeviceImage& result) {
        output = download(device, result);
        return unchanged = sameBits(output, shown.output, Region::of(result.layout));
      };
    }
    const DeviceResult result = runner_->run(plan, outcome.input, schedule, progress, recognize);
    if (result.milliseconds) times.push_back(*result.milliseconds);

    Evidence evidence = outcome.evidence;
    evidence.strayWrites = result.strayWrites;
    if (!unchanged) evidence = gather(device, result, result.ranTwice ? Image() : output, shown, progress);
    const Diagnosis diagnosis = diagnose(evidence);
    outcome.variation = outcome.variation.with(evidence.comparison, diagnosis.verdict == Verdict::Defect);
    if (diagnosis.verdict <= outcome.diagnosis.verdict) continue;

    outcome.evidence = evidence;
    outcome.diagnosis = diagnosis;
    outcome.job.seed = schedule.seed;
    observer.resultReady(device, result);
    observer.referenceReady(shown.reference);
  }
  progress.setRun(0, 0);
  return times;
}

}  // namespace seamscope
