#pragma once

#include "core/support/progress.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {

struct TraceLimits {
  /// Roughly, in memory accesses. It is not a time, so that a trace is the same on every machine.
  std::uint64_t budget = 0;
  /// Whether to give up on a plan that will not fit, or else to trace a part of it.
  bool mayGiveUp = false;
};

/// Runs a plan on the emulator, and watches every access and barrier. It serves one thread at a time.
class Tracer {
 public:
  virtual ~Tracer() = default;

  /// Each buffer that starts with a picture has it in the plan. Throws Error or Cancelled.
  virtual Trace trace(const Plan& plan, const TraceLimits& limits, Progress& progress) = 0;
};

}  // namespace seamscope
