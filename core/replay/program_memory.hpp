#pragma once

#include "core/replay/program_outcome.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

/// What the accesses of a capture's launches cost, or of that one event. It compiles and runs the capture's
/// source in `emulator`. Of launches with one kernel, grid and block, the first stands for all. What cannot
/// be replayed is in the gaps. Throws only Cancelled.
std::shared_ptr<const MemoryCost> memoryCostOf(const std::shared_ptr<const Recording>& recording,
                                               std::optional<std::size_t> event, Device& emulator,
                                               Progress& progress);

}  // namespace seamscope
