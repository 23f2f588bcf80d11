#include "core/job/checker.hpp"

#include <fmt/core.h>

#include <random>

#include "core/image/display_range.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::uint64_t newSeed() {
  return std::random_device()() % 1000000;  // short enough to read off a screen and type
}

std::string hiddenFaultNote(const Job& job) {
  return fmt::format("This variant is faulty, but left no mark here. Try another block size or image{}.",
                     *job.shake ? "" : ", or shaking");
}

/// A float tolerance follows the extremes, so one huge pixel can raise it past errors that the eye would see.
bool toleranceHidesVisibleErrors(const Evidence& evidence) {
  const Reference& reference = evidence.comparison.reference;
  if (!isFloat(reference.image.type()) || evidence.difference.rounding.count == 0) return false;
  const DisplayRange range = displayRange(reference.image);
  const double span = range.high - range.low;
  if (std::min(evidence.difference.largest, reference.tolerance) <= 0.01 * span) return false;
  const Extremes extremes = finiteExtremes(reference.image);  // last, since it reads every sample
  return extremes.highest - extremes.lowest > 100 * span;
}

}  // namespace

Outcome Checker::check(Job job, Device& device, Progress& progress, CheckObserver& observer) {
  progress.begin(Stage::Preparing);
  if (!input_.source.isSameAs(job.image) || input_.conversion != job.conversion) {
    input_ = prepare(job.image, job.conversion);
  }
  observer.inputReady(input_.image);

  const Filter& filter = findFilter(job.filter);
  const Variant& variant = filter.variant(job.variant);
  job.parameters = filter.complete(variant, job.parameters);
  job.shake = job.shake.value_or(variant.faulty());
  job.seed = job.seed.value_or(newSeed());
  const FilterCall call{input_.image, input_.fullScale, job.parameters};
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

  progress.begin(Stage::Comparing);
  Evidence evidence{
      .comparison = {download(device, result.output),
                     result.unwritten ? download(device, *result.unwritten) : Image(), reference},
      .strayWrites = result.strayWrites,
      .launchFailure = result.launchFailure};
  evidence.difference = measure(evidence.comparison, progress);

  Outcome outcome{job,         device.info(),      call.image,
                  evidence,    diagnose(evidence), runner_->time(plan, call.image, result, progress),
                  input_.notes};
  outcome.replayable = device.info().emulated && schedule.watch;
  if (variant.faulty() && outcome.diagnosis.verdict != Verdict::Defect) {
    outcome.notes.push_back(hiddenFaultNote(job));
  }
  if (usesOwnTolerance && toleranceHidesVisibleErrors(evidence)) {
    outcome.notes.push_back(
        fmt::format("A few extreme values raise the tolerance to {}, which can hide errors in the "
                    "rest of the image. Set a smaller one to see them.",
                    brief(reference.tolerance)));
  }
  return outcome;
}

Outcome Checker::check(Job job, Device& device) {
  Progress progress;
  CheckObserver nobody;
  return check(std::move(job), device, progress, nobody);
}

}  // namespace seamscope
