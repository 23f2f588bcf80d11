#pragma once

#include "core/excerpt/excerpt.hpp"
#include "core/trace/memory_cost.hpp"

// The cost of memory accesses in words and tables, for the terminal, the window and reports.
namespace seamscope {

using TextTable = std::vector<std::vector<std::string>>;

/// "global load", "shared store".
std::string accessName(const LineCost& line);

/// "2.4", "32".
std::string perRequestText(double transactions);
/// "32 sectors", "1 pass".
std::string transactionsText(double transactions, bool shared);
/// "97%".
std::string shareText(double share);

/// "blur, in 247 blocks of 16×16 threads".
std::string kernelTitle(const KernelCost& kernel);

/// How often the input is fetched, how many threads are idle, and whether the counts come from a sample.
std::string launchFacts(const KernelCost& kernel);

/// Its access, its requests, what each takes, the fewest, and the active lanes.
std::vector<std::string> costCells(const LineCost& line);

/// The first row is the headings, and the others follow the kernel's lines. The last column is the source.
TextTable lineTable(const KernelCost& kernel, const ReadSource& readSource);

/// A table and the launch's facts for each kernel.
std::string memoryText(const MemoryCost& cost, const ReadSource& readSource);

}  // namespace seamscope
