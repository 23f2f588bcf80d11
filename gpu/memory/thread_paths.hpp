#pragma once

#include <unordered_map>

#include "gpu/tracer/watch.hpp"

namespace seamscope::memory {

using tracer::Memory;

/// An instruction that a thread came to: an access, or the comparison before a branch.
struct Step {
  std::uint32_t node = 0;
  /// 0 where there is nothing to count.
  std::uint16_t bytes = 0;
  std::uint16_t memory = 0;
  std::uint32_t offset = 0;
};

using Path = std::vector<Step>;

/// Records the way of each thread of a block through a kernel that reports its comparisons. Nodes and
/// memories keep their numbers from block to block.
class ThreadPaths final : public tracer::AccessObserver {
 public:
  /// Every path starts at node 0, and node 1 stands for its end.
  static constexpr std::uint32_t entryNode = 0;
  static constexpr std::uint32_t exitNode = 1;

  struct Node {
    const void* instruction = nullptr;
    Actor::Action action = Actor::Action::Read;
  };

  /// Accesses to a memory for which `isCounted` is false are left out.
  explicit ThreadPaths(std::function<bool(const Memory&)> isCounted) : isCounted_(std::move(isCounted)) {}

  /// Returns false if the block was cut short, or was too long to keep.
  bool record(tracer::Watch& watch, std::uint64_t block, std::size_t threads);

  /// By the threads' ranks.
  const std::vector<Path>& paths() const { return paths_; }
  std::size_t steps() const { return steps_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const Memory& memory(std::uint16_t number) const { return *memories_[number].first; }

  bool see(const tracer::SeenAccess& access) override;

 private:
  std::uint32_t nodeOf(const void* instruction, Actor::Action action);
  void add(std::size_t rank, const Step& step);

  static inline ThreadPaths* recording = nullptr;

  std::function<bool(const Memory&)> isCounted_;
  /// By their numbers, each with whether it is counted.
  std::vector<std::pair<const Memory*, bool>> memories_;
  std::vector<Node> nodes_{2};
  std::unordered_map<std::uintptr_t, std::uint32_t> numbers_;
  std::vector<Path> paths_;
  std::size_t steps_ = 0;
};

}  // namespace seamscope::memory
