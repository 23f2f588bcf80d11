#pragma once

#include "core/trace/memory_cost.hpp"

namespace seamscope {

/// The counts of all lines of all kernels together, by which block sizes are compared.
struct MemoryTotals {
  explicit MemoryTotals(const MemoryCost& cost);

  /// Of global memory. Atomics are among the stores.
  AccessCounts loads;
  AccessCounts stores;
  AccessCounts shared;
  /// Of the kernel that takes the most sectors.
  std::optional<double> fetchesPerPixel;
  double idleShare = 0;

  AccessCounts global() const;
  double activeShare() const;
};

}  // namespace seamscope
