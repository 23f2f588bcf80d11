#pragma once

#include "core/check/sweep.hpp"
#include "core/support/error.hpp"
#include "gpu/devices.hpp"
#include "gui/engine/gl/picture_set_builder.hpp"

namespace seamscope {

/// What a JobWorker keeps on its thread. Each member may use those before it.
struct JobTools {
  /// Checks the job, and gives `listener` its pictures as they are finished. The outcome counts `earlierRuns`
  /// among its own.
  Outcome check(const Job& job, const Variation& earlierRuns, Progress& progress,
                PictureSetBuilder::Listener listener) {
    Device& device = devices.open(job.device);
    builder.begin(job, device.info(), std::move(listener));
    try {
      Outcome outcome = checker.check(job, device, progress, builder);
      if (earlierRuns.runs > 0)
        outcome.variation = earlierRuns.with(outcome.evidence.comparison, outcome.isDefect());
      return outcome;
    } catch (const Error&) {
      if (!currentErrorIsOutOfMemory()) builder.showInputAfterFailure();
      throw;
    }
  }

  Sweeper::Tools forSweep(const std::string& device) {
    return {checker, devices.open(device), devices.open("emulator")};
  }

  Devices devices;
  Checker checker;
  PictureSetBuilder builder;
  /// For pictures of outcomes that are already finished. Whoever needs it makes it.
  std::optional<PictureMaker> maker;
};

}  // namespace seamscope
