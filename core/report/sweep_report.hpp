#pragma once

#include "core/check/sweep.hpp"

// A sweep in words and tables, for the terminal and the window.
namespace seamscope {

/// "Identical for all 8 block sizes; 32×8 is fastest". The sweep is not empty.
std::string sweepSummary(const Sweep& sweep);

/// "Match", "Rounding only", "Defect", or "Not launched".
std::string blockVerdict(const SweptBlock& swept);

/// Cells for people to read. The first row is the headings, and the others follow the sweep's order.
std::vector<std::vector<std::string>> sweepTable(const Sweep& sweep);

/// `withLines` adds what each line's memory accesses cost with each block.
std::string textSweepReport(const Sweep& sweep, bool withLines = false);
std::string csvSweepReport(const Sweep& sweep);

}  // namespace seamscope
