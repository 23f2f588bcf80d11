#pragma once

#include <deque>

#include "core/plan/plan_runner.hpp"

#include "gpu/tracer/memory.hpp"
#include "gpu/tracer/traced_code.hpp"

namespace seamscope::tracer {

/// All the memory that a plan's kernels may touch on the calling core. A Memory keeps its address.
class MemoryMap {
 public:
  /// The runner has prepared the plan.
  MemoryMap(const Plan& plan, const PlanRunner& runner, const TracedCode& code);

  /// Names the buffers as this launch's kernel does, and sizes its dynamic shared memory.
  void beginLaunch(const BoundLaunch& bound, const std::vector<const void*>& pointers);

  Memory* holding(const void* address, std::size_t bytes);
  /// The buffer or array that an address just outside was most likely meant for.
  Memory* nearest(const void* address);
  /// The array of `bound` elements whose element `index` would lie at this address.
  Memory* arrayIndexed(const void* address, std::int64_t index, std::size_t bound);

  Memory& buffer(std::size_t index) { return memories_[index]; }
  void* dynamicShared() const { return dynamicShared_->at(0); }

 private:
  Memory& add(AddressRange range, Memory::Space space = Memory::Space::Private);
  void addBuffer(const Buffer& planned, const DeviceImage& view, const Layout& result);
  void addVariables(const TracedCode& code);
  void addDynamicShared(const TracedCode& code);

  /// The plan's buffers first.
  std::deque<Memory> memories_;
  std::deque<Memory> arguments_;
  Memory* dynamicShared_ = nullptr;
};

}  // namespace seamscope::tracer
