#pragma once

#include <set>

#include "core/check/job.hpp"
#include "core/plan/device.hpp"

namespace seamscope::test {

struct TracedAnswer {
  /// "none" where the trace proves nothing.
  std::string cause = "none";
  std::set<int> lines;
  std::string message;
  std::vector<std::string> gaps;
};

/// The first thing that the device's own tracer proves about a job. The kernel itself is never launched, so
/// one that could hang a GPU is safe here.
TracedAnswer traceAlone(const Job& job, Device& device);

}  // namespace seamscope::test
