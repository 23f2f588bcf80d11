#pragma once

#include "core/job/outcome.hpp"

// The wording that the terminal and the window share.
namespace seamscope {

/// "Match", "Rounding only" or "Defect".
std::string verdictTitle(Verdict verdict);

/// "1,204 wrong pixels (0.3%) · largest error 87 · PSNR 31.2 dB".
std::string differenceLine(const Outcome& outcome);

/// "kernel 41.2 µs", "emulator time 38 ms"; "no kernel ran".
std::string timeLine(const Outcome& outcome);

std::string textReport(const Outcome& outcome);
std::string textFilterList();

}  // namespace seamscope
