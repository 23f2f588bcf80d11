#pragma once

#include "core/check/outcome.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

/// In accesses and comparisons. The first takes about half a second, and the second is for each block size
/// of a sweep.
inline constexpr std::uint64_t memoryBudget = 12'000'000;
inline constexpr std::uint64_t quickMemoryBudget = 600'000;

/// What the accesses of the outcome's launches cost. They are counted in `device`'s emulator, whichever
/// device ran them. Where they cannot be, the cost has no kernels, and its gap says why. Throws Cancelled.
std::shared_ptr<const MemoryCost> memoryCostOf(const Outcome& outcome, Device& device, Progress& progress,
                                               std::uint64_t budget = memoryBudget);

/// The same for any plan as the emulator takes it. The examples get the pictures that its buffers start with.
MemoryCost memoryCostOf(const Plan& plan, Device& device, Progress& progress, std::uint64_t budget);

/// `reason` is a sentence.
inline MemoryCost uncounted(const std::string& reason) {
  return {.gaps = {"Memory accesses were not counted. " + reason}};
}

}  // namespace seamscope
