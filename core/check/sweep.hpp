#pragma once

#include "core/check/checker.hpp"

namespace seamscope {

/// One block size's part of a sweep.
struct SweptBlock {
  Outcome outcome;
  /// Whether its judged pixels have the bits of the first block that launched.
  bool sameAsFirst = true;
  /// Its bandwidth over a plain copy's. The emulator has none.
  std::optional<double> shareOfCopy;

  BlockSize block() const { return outcome.used.block; }
  bool finished() const { return !outcome.evidence.launchFailure; }
  /// The device took the launch, and a fault then stopped the kernel.
  bool stopped() const { return outcome.evidence.fault.has_value(); }
  /// Whether it has the cost of its memory accesses.
  bool isCounted() const;
  /// The same without the pictures that are its own, so that a long sweep holds little memory.
  SweptBlock figuresOnly() const;
};

using Sweep = std::vector<SweptBlock>;

/// A race can pass once.
inline constexpr int defaultSweepRuns = 3;

const std::vector<BlockSize>& defaultSweepBlocks();
/// Every width and height that is a power of two, up to 1,024 threads; the likeliest to be fast first.
std::vector<BlockSize> powerOfTwoBlocks();

/// Checks one job with one block size after another. It serves one thread at a time.
class Sweeper {
 public:
  /// The kernels run on `device`, and `emulator` counts their memory accesses. They may be the same.
  struct Tools {
    Checker& checker;
    Device& device;
    Device& emulator;
  };

  explicit Sweeper(Job job) : job_(std::move(job)) {}

  /// Gives `take` each block in turn, on another thread, and returns after the last. Blocks that give the
  /// first one's picture share its pixels.
  void run(const std::vector<BlockSize>& blocks, const Tools& tools, Progress& progress,
           const std::function<void(SweptBlock)>& take);

 private:
  SweptBlock check(BlockSize block, Checker& checker, Device& device, Progress& progress);

  Job job_;
  Image first_;
  std::optional<double> copyRate_;
};

/// The worst of them.
Verdict verdictOf(const Sweep& sweep);

/// The fastest block without a defect, followed by those within noise of it. Empty on the emulator.
std::vector<BlockSize> fastestCorrect(const Sweep& sweep);

}  // namespace seamscope
