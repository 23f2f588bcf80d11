#pragma once

#include "core/check/sweep.hpp"
#include "core/memory/cost_text.hpp"

// What a sweep's block sizes cost in memory accesses. These are counts, and say nothing certain of time.
namespace seamscope {

/// "8×32 reads 4 times the sectors of 32×8: a warp covers four short rows." It compares only the correct
/// block sizes, unless all are wrong, and is empty unless two of them were counted.
std::string sweepMemorySummary(const Sweep& sweep);

/// The first row is the headings, and the others follow the sweep's order. A column that no block has is
/// left out.
TextTable sweepMemoryTable(const Sweep& sweep);

/// Empty where the block's accesses were not counted.
std::optional<double> sectorsOf(const SweptBlock& swept);

}  // namespace seamscope
