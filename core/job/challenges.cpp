#include "core/job/challenges.hpp"

#include <fmt/core.h>

namespace seamscope {
namespace {

/// A slower build may need more time or registers than there are, which says nothing of the kernel.
bool couldNotBeTried(const DeviceResult& result, const std::string& what, Outcome& outcome) {
  if (!result.launchFailure || (result.fault && result.fault->kind != Fault::Kind::Timeout)) return false;
  outcome.notes.push_back(fmt::format("Not tried: {}. {}", what, *result.launchFailure));
  return true;
}

void adopt(const Evidence& evidence, const DeviceResult& result, const Examination& examination,
           Outcome& outcome) {
  outcome.evidence = evidence;
  outcome.diagnosis = diagnose(evidence);
  examination.observer.resultReady(examination.runner.device(), result);
  examination.observer.referenceReady(evidence.comparison.reference);
}

std::uint64_t changedPixels(const Comparison& first, const Comparison& second, Progress& progress) {
  return measure(outputAgainstOutput(first, second), progress).defective();
}

}  // namespace

std::string describe(Build build) {
  const bool named = build == Build::Debug || build == Build::FastMath;
  return named ? fmt::format("the {} build", nameOf(build))
               : fmt::format("the build at level {}", nameOf(build));
}

std::vector<std::string> challenge(const std::vector<Trial>& trials, const Examination& examination,
                                   Outcome& outcome) {
  std::vector<std::string> passed;
  for (const Trial& trial : trials) {
    if (outcome.isDefect()) break;
    const DeviceResult result =
        examination.runner.run(trial.plan, outcome.input, trial.schedule, examination.progress);
    if (couldNotBeTried(result, trial.disagreement.result, outcome)) continue;
    Evidence evidence = examination.gather(result, outcome.evidence.comparison);
    evidence.disagreement = trial.disagreement;
    if (diagnose(evidence).verdict != Verdict::Defect) {
      passed.push_back(trial.disagreement.result);
      continue;
    }
    outcome.notes.push_back(fmt::format("The result shown is that of {}.", trial.disagreement.result));
    examination.observer.blockChosen(trial.block);
    adopt(evidence, result, examination, outcome);
  }
  return passed;
}

std::vector<Rung> climbLadder(Plan plan, Schedule schedule, const Examination& examination,
                              Outcome& outcome) {
  const Comparison judged = outcome.evidence.comparison;
  schedule.shake = false;
  const auto run = [&] {
    return examination.runner.run(plan, outcome.input, schedule, examination.progress);
  };
  std::vector<Rung> ladder;
  std::optional<Evidence> lowest;
  bool found = false;
  for (const Build build : allBuilds) {
    plan.program->build = build;
    DeviceResult result = run();
    if (couldNotBeTried(result, describe(build), outcome)) continue;
    const Evidence evidence = examination.gather(result, judged);
    if (!lowest) lowest = evidence;
    ladder.push_back({build, changedPixels(evidence.comparison, lowest->comparison, examination.progress)});
    if (ladder.back().changedPixels == 0 || std::exchange(found, true)) continue;

    // A race changes the picture too, so the build is to blame only if it gives its own picture again.
    ++schedule.seed;
    result = run();
    --schedule.seed;
    const bool steady = changedPixels(examination.gather(result, judged).comparison, evidence.comparison,
                                      examination.progress) == 0;
    const Image& other = (steady ? *lowest : evidence).comparison.output;
    Evidence changed = examination.gather(
        result, {.reference = {other, judged.reference.tolerance}, .judged = judged.judged});
    changed.disagreement = {steady ? Disagreement::Between::Builds : Disagreement::Between::Runs,
                            describe(build), steady ? describe(ladder.front().build) : "another run of it"};
    if (!outcome.job.recipe->expectation.isSelf()) {
      outcome.notes.push_back(fmt::format("The heatmap holds {} against {}. The reference {} {}.",
                                          describe(build), changed.disagreement->reference,
                                          lowest->difference.defective() == 0 ? "matches" : "differs from",
                                          describe(ladder.front().build)));
    }
    adopt(changed, result, examination, outcome);
  }
  return ladder;
}

}  // namespace seamscope
