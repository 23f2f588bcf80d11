#pragma once

#include <random>

#include "gpu/emulator/seeded_scheduler.hpp"

namespace seamscope::emulator {

/// Runs the blocks under SeededScheduler, and leaves in memory what running them one after another in their
/// BlockOrder would. It uses all cores where that makes no difference, so a seed replays on any number of
/// them. `share` is the launch's part of the progress.
void runWatched(const WatchedLaunch& launch, std::mt19937_64& random, Progress& progress, double share);

}  // namespace seamscope::emulator
