#pragma once

#include "core/trace/memory_cost.hpp"
#include "gpu/memory/block_sample.hpp"
#include "gpu/memory/lockstep.hpp"

namespace seamscope::memory {

/// Adds up the requests of one kernel's blocks, line by line.
class KernelTally {
 public:
  KernelTally(const Launch& launch, tracer::Sites& sites);

  /// The blocks that follow are of this launch, which the plan makes so many times.
  void beginLaunch(const Launch& launch, std::uint64_t repeats);
  /// `threads` has just recorded that block.
  void add(const ThreadPaths& threads, const SampledBlock& block);
  void endLaunch();

  KernelCost cost() const;

 private:
  struct BlockThreads {
    double weight = 0;
    std::size_t working = 0;
    std::size_t withoutAccess = 0;
  };

  /// Where a line's example is from, and what a request there must beat.
  struct ExampleRank {
    std::uint64_t block = 0;
    std::pair<int, int> lanesAndTransactions;
  };

  void runWarps(const ThreadPaths& threads, const std::vector<std::size_t>& ranks,
                const Lockstep::Sink& sink);
  void count(const SeenRequest& seen, const SampledBlock& block);
  LineCost& lineOf(const SeenRequest& seen);
  void tryPadding(const SeenRequest& seen, int passes, double weight);
  void tryExchangingAxes(const ThreadPaths& threads);

  tracer::Sites& sites_;
  KernelCost cost_;
  Extent grid_;
  double repeats_ = 1;
  ControlFlow flow_;
  int warp_ = 0;
  std::map<std::pair<const tracer::Site*, bool>, std::size_t> lines_;
  std::vector<ExampleRank> examples_;
  double sectorsOfFirstBlock_ = 0;
  std::map<const Memory*, PaddingTrial> paddings_;
  /// By a buffer's name: the bytes that lanes load from it, and its size.
  std::map<std::string, std::pair<double, std::size_t>> loaded_;
  std::vector<BlockThreads> blocks_;
};

}  // namespace seamscope::memory
