#pragma once

#include "core/job/observer.hpp"
#include "core/job/outcome.hpp"

namespace seamscope {

/// The part of a check that is the same for built-in kernels and users'.
struct Examination {
  PlanRunner& runner;
  Progress& progress;
  CheckObserver& observer;

  /// Downloads the result, unless `output` is it already, and holds it against the comparison's reference.
  Evidence gather(const DeviceResult& result, Comparison comparison, const Image& output = {}) const;

  /// With the evidence of the first run in `outcome`: gives the verdict, makes the job's other runs, and
  /// times the plan.
  void complete(const Plan& plan, const Schedule& schedule, const DeviceResult& first,
                Outcome& outcome) const;

  /// Returns the times of the runs that were undisturbed.
  std::vector<double> runAgain(const Plan& plan, Schedule schedule, Outcome& outcome) const;
};

}  // namespace seamscope
