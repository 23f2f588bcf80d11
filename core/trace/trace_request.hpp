#pragma once

#include <functional>

#include "core/trace/trace.hpp"

namespace seamscope {

/// What is to be traced. It refers to nothing else, so it can outlive its job on another thread.
struct TraceRequest {
  /// As the emulator takes it, with the input in its buffers.
  Plan plan;
  /// The same for the top left part of the image. Throws Error. It is empty where the plan has only one size.
  std::function<Plan(const Region&)> planFor;
};

/// The plan, with `input` in each buffer that starts with it.
Plan withInput(Plan plan, const Image& input);

/// The same text for launches that differ at most in their buffers.
std::string keyWithoutBuffers(const Launch& launch);

/// Whether the two are traced alike.
bool sameWork(const Plan& first, const Plan& second);

/// Of the plan at its own size, without the launches that repeat an earlier one. Throws Error or Cancelled.
Trace traceWhole(Plan plan, Tracer& tracer, const TraceLimits& limits, Progress& progress);

/// Within a fixed budget: of the whole image, a smaller one, or some blocks. What cannot be traced is in the
/// trace's gaps. Throws only Cancelled.
Trace traceWithinBudget(const TraceRequest& request, Tracer& tracer, Progress& progress);

}  // namespace seamscope
