#pragma once

#include "core/job/outcome.hpp"
#include "core/job/prepared_input.hpp"
#include "core/job/reference_cache.hpp"
#include "core/plan/plan_runner.hpp"

namespace seamscope {

/// Sees a check's pictures as soon as each exists, on the checker's thread. It sees result and reference
/// again when a later run has a worse verdict.
class CheckObserver {
 public:
  virtual ~CheckObserver() = default;
  virtual void inputReady(const Image& /*input*/) {}
  /// The result is still on the device only.
  virtual void resultReady(Device& /*device*/, const DeviceResult& /*result*/) {}
  /// Between the other two, unless the reference was at hand.
  virtual void waitingForReference() {}
  virtual void referenceReady(const Reference& /*reference*/) {}
};

/// The one way from a Job to its Outcome, for the viewer and the command alike. It keeps the converted input,
/// the device's buffers and the references between jobs. It serves one thread, and the devices outlive it.
class Checker {
 public:
  /// Throws Error or Cancelled. A launch that fails is not an error but a finding.
  Outcome check(Job job, Device& device, Progress& progress, CheckObserver& observer);
  Outcome check(Job job, Device& device);

  /// Stops the reference that a cancelled job left computing.
  void stopBackgroundWork() { references_.stopComputing(); }

 private:
  /// The job's runs after the first. Returns the times of those that were undisturbed.
  std::vector<double> runAgain(const Plan& plan, Schedule schedule, Outcome& outcome, Progress& progress,
                               CheckObserver& observer);

  PreparedInput input_;
  std::optional<PlanRunner> runner_;
  ReferenceCache references_;
};

}  // namespace seamscope
