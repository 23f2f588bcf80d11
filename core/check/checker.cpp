#include "core/check/checker.hpp"

#include <fmt/format.h>

#include <random>
#include <regex>

#include "core/check/cross_checks.hpp"
#include "core/check/gpu_guard.hpp"
#include "core/check/parts.hpp"
#include "core/check/race_probe.hpp"
#include "core/check/runs.hpp"
#include "core/check/skipped_store.hpp"
#include "core/check/tracing.hpp"
#include "core/check/wraps.hpp"
#include "core/compare/tolerance.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::uint64_t newSeed() {
  return std::random_device()() % 1000000;  // short enough to read off a screen and type
}

/// A result that starts as zeros or as the input has no poison to show what was left out, but the trace does.
/// Many kernels leave pixels alone on purpose, so it counts only where they are the wrong ones.
void markUntouched(Evidence& evidence, Progress& progress) {
  if (!evidence.trace || evidence.trace->untouched.empty() || evidence.launchFailure ||
      evidence.disagreement || evidence.difference.wrong.count == 0)
    return;
  Comparison marked = evidence.comparison;
  marked.unwritten = evidence.trace->untouched;
  const Difference difference = measure(marked, progress);
  const std::uint64_t explained =
      evidence.difference.defective() - difference.wrong.count - difference.nonFinite.count;
  if (4 * explained < difference.unwritten.count || explained == 0) return;
  evidence.comparison = marked;
  evidence.difference = difference;
}

std::vector<std::string> toleranceNotes(const Evidence& evidence) {
  const Reference& reference = evidence.comparison.reference;
  if (evidence.toleranceGiven || evidence.difference.rounding.count == 0 ||
      !hidesVisibleErrors(reference, evidence.difference.largest))
    return {};
  return {
      fmt::format("A few extreme values raise the tolerance to {}, which can hide errors in the rest of the "
                  "image. Set a smaller one to see them.",
                  brief(reference.tolerance))};
}

/// With the block that made the evidence, which a comparison with other blocks may have changed.
std::shared_ptr<const Plan> emulatorPlanOf(const Preparation& work, const Evidence& evidence) {
  if (!work.onEmulator) return nullptr;
  Plan plan = work.onEmulator().plan;
  if (work.withBlock && evidence.block && evidence.block != work.block)
    plan.launches = work.withBlock(*evidence.block).launches;
  return std::make_shared<const Plan>(std::move(plan));
}

/// A name in capitals that is not declared is most likely a macro from a header or a build script. In Python,
/// any name may be a placeholder.
std::string missingMacrosNote(const std::vector<SourceMessage>& errors) {
  static const std::regex undeclared(
      R"re(^(?:'|identifier ")(([A-Z][A-Z\d_]*)|\w+)(?:' was not declared|" is undefined))re");
  std::vector<std::string> names;
  for (const SourceMessage& error : errors) {
    std::smatch found;
    if (std::regex_search(error.text, found, undeclared) &&
        (found[2].matched || error.place.file.ends_with(".py")) &&
        std::ranges::count(names, found.str(1)) == 0)
      names.push_back(found[1]);
  }
  if (names.empty()) return "";
  return fmt::format("\nThe file needs a value for {}. Give {} as in -D {}=VALUE.", listed(names),
                     names.size() == 1 ? "it" : "them", fmt::join(names, "=VALUE -D "));
}

std::string missingHeadersNote(const KernelSummary& summary) {
  if (summary.missingHeaders.empty()) return "";
  return fmt::format("\nNot found, and so left out: {}. -I adds a folder, and -D a macro.",
                     listed(summary.missingHeaders));
}

}  // namespace

Checker::Checker() : caches_(std::make_unique<WorkloadCaches>()), tracing_(std::make_unique<Tracing>()) {}

Checker::~Checker() = default;

Outcome Checker::runPipeline(const Job& job, const PrepareRequest& request, Preparation& work,
                             CheckObserver& observer) {
  Progress& progress = request.progress;
  const bool runsKernel = job.abilities().runsKernel;
  const bool emulated = request.device.info().emulated;

  // 1. Prepare. The trace starts now, and runs beside the next four steps.
  job.workload->prepare(request, work);
  const std::optional<Region> judged = request.judgedIn(work.plan.resultBuffer().picture());
  job.isTraced() ? tracing_->start(work, request.device) : tracing_->forgo();
  const bool plain = isPlainRunEnough(job, work, request);
  const Schedule schedule{.shake = job.isShaken() && !plain,
                          .watch = work.watched && !plain,
                          .seed = runsKernel ? job.seed.value_or(newSeed()) : 0};
  const Runs runs{job, request, work, schedule, runnerFor(work.plan, request.device), observer, judged};

  // 2. Run once, and compare the result with its reference.
  const FirstRun first = runs.first();
  Evidence evidence = first.evidence;
  std::vector<std::string> notes = work.notes;
  bool mayExcuseNoise = work.toleranceIsEstimate;
  const auto excuseFloatNoise = [&] {
    const auto note = mayExcuseNoise ? allowFloatNoise(evidence, progress) : std::nullopt;
    if (!note) return false;
    mayExcuseNoise = false;
    notes.push_back(*note);
    observer.referenceReady(evidence.comparison.reference);
    return true;
  };

  // 3. Run again, and go on with the worst run. Noise in the first must not pass for worse than a defect.
  if (runs.count(first) > 1) excuseFloatNoise();
  RepeatedRuns repeated = runs.repeat(first, evidence);
  evidence = repeated.worst;
  const bool laterWasWorse = repeated.seed != schedule.seed;
  if (laterWasWorse && !runsKernel)
    notes.emplace_back("The second output is the worse, so the figures are about it.");

  // 4. Time the launches.
  std::optional<Performance> performance;
  if (!first.result.launchFailure && !evidence.fault && !work.plan.launches.empty()) try {
      if (emulated) tracing_->wait(progress);  // it would take a core from the timed runs
      performance = runs.time(repeated.milliseconds);
    } catch (const KernelFault& error) {
      evidence.launchFailure = error.what();
      evidence.fault = error.fault();
    }

  // 5. Try other builds, and with no reference other blocks too. One that disagrees becomes the evidence.
  CrossCheck crossed{evidence};
  if (!evidence.launchFailure || (evidence.fault && !first.wasWithheld)) crossed = crossCheck(runs, evidence);
  evidence = crossed.evidence;
  append(notes, crossed.notes);

  // 6. Add the trace, and all else that the detectors may see.
  const bool isCleanOnGpu = first.gpuTrace && first.gpuTrace->hazards.empty() &&
                            first.gpuTrace->gaps.empty() && !looksDefective(evidence);
  const bool awaitsTrace = job.hurried && isCleanOnGpu && !tracing_->peek();
  evidence.trace =
      combinedTrace(awaitsTrace ? nullptr : tracing_->finish(evidence, progress), first.gpuTrace);
  progress.begin(Phase::Diagnosing);
  if (runsKernel) evidence.input = work.input;
  evidence.comparison.output = evidence.comparison.output.inSlices(work.slices);
  if (!evidence.block) evidence.block = work.block;
  evidence.again = repeated.outputOtherThan(evidence.comparison.output);
  if (work.kernel && work.kernel->steps.size() == 1) evidence.grid = work.kernel->steps[0].launch.grid;
  markUntouched(evidence, progress);
  if (work.corrected && !correctionHelps(runs, evidence)) {
    for (BoundStep& step : work.kernel->steps) step.correction.reset();
  }
  if (excuseFloatNoise()) repeated.variation.defectiveRuns = 0;
  if (!work.diagnosis) evidence.otherBlock = tellingOtherBlock(runs, evidence);
  evidence.wraps = wrapsBehindErrors(runs, evidence);
  evidence.skippedStore = skippedStoreBehindGaps(runs, evidence);

  // 7. Name the causes, unless they may rest on a guess.
  Diagnosis diagnosis = work.diagnosis ? *work.diagnosis : diagnose(evidence);
  if (!work.hostFindings.empty() && std::ranges::none_of(diagnosis.findings, &Finding::proven))
    diagnosis = {Verdict::Defect, work.hostFindings};
  if (work.requireNoGuess && !diagnosis.findings.empty()) work.requireNoGuess(diagnosis.findings[0].cause);
  if (work.kernel) {
    work.kernel->printed = first.result.remarks.printed;
    work.kernel->builds = crossed.builds;
  }
  append(notes, traceNotes(evidence, diagnosis));
  append(notes, first.result.remarks.notes);
  if (work.closingNotes) append(notes, work.closingNotes(evidence, diagnosis.verdict));
  append(notes, toleranceNotes(evidence));

  return {.job = job,
          .used = {.block = work.block.value_or(BlockSize()),
                   .blockKnown = work.block.has_value(),
                   .shake = schedule.shake,
                   .seed = repeated.seed,
                   .tolerance = evidence.comparison.reference.tolerance,
                   .noise = runsKernel ? job.conversion.noise : 0},
          .device = request.device.info(),
          .input = work.input,
          .evidence = evidence,
          .diagnosis = diagnosis,
          .variation = repeated.variation,
          .performance = performance,
          .replayable = emulated && schedule.watch,
          .kernel = work.kernel,
          .recordCall = work.recordCall,
          .hasReference = static_cast<bool>(work.reference),
          .awaitsTrace = awaitsTrace,
          .patch = work.patch,
          .notes = notes,
          .emulatorPlan = emulatorPlanOf(work, evidence)};
}

Outcome Checker::check(const Job& job, Device& device, Progress& progress, CheckObserver& observer) {
  progress.begin(Phase::Preparing);
  const PrepareRequest request{.image = job.image,
                               .conversion = job.conversion,
                               .block = job.block,
                               .tolerance = job.tolerance,
                               .judgedIn = [&](const Layout& result) { return job.scope.regionIn(result); },
                               .shaken = job.isShaken(),
                               .device = device,
                               .caches = *caches_,
                               .progress = progress};
  return checkEachPart(job, request, observer);
}

Outcome Checker::checkEachPart(const Job& job, const PrepareRequest& request, CheckObserver& observer) {
  WorkloadParts parts;
  try {
    parts = job.workload->parts(request);
  } catch (const Error&) {  // the check meets it again, and has more to say of it
  }
  if (parts.all.empty()) return checkWhole(job, request, observer);
  return checkParts(job, parts, observer, [&](Job part, CheckObserver& watching) {
    part.hurried = false;  // only the last trace is kept
    return checkEachPart(part, request, watching);
  });
}

Outcome Checker::checkWhole(const Job& job, const PrepareRequest& request, CheckObserver& observer) {
  Preparation work;
  try {
    return runPipeline(job, request, work, observer);
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Error& error) {
    if (!work.kernel) throw;
    const auto* compiling = dynamic_cast<const CompileError*>(&error);
    if (compiling == nullptr) throw KernelError(error.what(), *work.kernel);
    work.kernel->errors = compiling->messages();
    throw KernelError(
        error.what() + missingMacrosNote(work.kernel->errors) + missingHeadersNote(*work.kernel),
        *work.kernel);
  }
}

Outcome Checker::check(const Job& job, Device& device) {
  Progress progress;
  CheckObserver nobody;
  return check(job, device, progress, nobody);
}

bool Checker::lateTraceFindsAnything(Progress& progress) {
  const std::shared_ptr<const Trace> trace = tracing_->wait(progress);
  return trace && (trace->fault || !trace->hazards.empty());
}

void Checker::stopBackgroundWork() {
  caches_->filterReferences.stopComputing();
  tracing_->stop();
}

PlanRunner& Checker::runnerFor(const Plan& plan, Device& device) {
  Device& where = plan.timeoutSeconds > 0 ? device.sandbox().device() : device;
  if (!runner_ || &runner_->device() != &where) runner_.emplace(where);
  return *runner_;
}

}  // namespace seamscope
