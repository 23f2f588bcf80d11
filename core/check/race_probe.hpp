#pragma once

#include "core/check/job.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope {

/// Whether a faulty built-in variant may run on the emulator as a correct one does, neither watched nor
/// shaken, because a trace of a few blocks shows nothing that the order of threads could change. That one run
/// then gives both the picture and the time. It is asked only where the image is large enough to repay the
/// trace.
bool isPlainRunEnough(const Job& job, const Preparation& work, const PrepareRequest& request);

}  // namespace seamscope
