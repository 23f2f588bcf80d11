#pragma once

#include "core/trace/memory_cost.hpp"

// Why a line costs what it does. Advice is given only where the accesses were counted again with it, or where
// its premise was seen.
namespace seamscope {

/// Whether it takes at least twice the fewest sectors, or half as many passes again.
bool isWasteful(const LineCost& line);

/// Where its example's lanes go, as a clause: "a warp covers four short rows".
std::string patternOf(const LineCost& line);

/// Sentences on the lines that waste much, and on what would help.
std::vector<std::string> adviceOn(const KernelCost& kernel);

/// That advice for each kernel, and then what was not counted.
std::vector<std::string> memoryNotes(const MemoryCost& cost);

}  // namespace seamscope
