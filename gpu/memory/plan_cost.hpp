#pragma once

#include "core/plan/plan_runner.hpp"
#include "core/trace/memory_cost.hpp"
#include "gpu/tracer/traced_code.hpp"

namespace seamscope::memory {

/// Counts what plans' accesses cost, on the emulator. Only a child process may use it.
class MemoryCounter {
 public:
  /// `temp` is where it compiles.
  explicit MemoryCounter(std::filesystem::path temp) : temp_(std::move(temp)) {}

  /// As Tracer::memoryCost().
  MemoryCost count(const Plan& plan, std::uint64_t budget, Progress& progress);

 private:
  std::filesystem::path temp_;
  // These are kept for the next plan, which in a sweep has the same kernels and buffers.
  std::unique_ptr<Device> device_;
  std::optional<PlanRunner> runner_;
  std::optional<tracer::TracedCode> code_;
  std::optional<tracer::Sites> sites_;
};

}  // namespace seamscope::memory
