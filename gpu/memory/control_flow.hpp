#pragma once

#include "gpu/memory/thread_paths.hpp"

namespace seamscope::memory {

/// The part of a kernel's control-flow graph that threads were seen to take.
class ControlFlow {
 public:
  void learn(const ThreadPaths& threads);

  /// Where lanes that part after this node come together again: its immediate post-dominator.
  std::uint32_t joinAfter(std::uint32_t node) const { return joins_[node]; }

 private:
  /// Returns whether it is new.
  bool addEdge(std::uint32_t from, std::uint32_t to);
  /// The nodes that lead to the exit, in postorder from there.
  std::vector<std::uint32_t> orderFromExit(std::vector<std::vector<std::uint32_t>>& successors) const;
  void findJoins();

  std::vector<std::vector<std::uint32_t>> successors_;
  std::vector<std::uint32_t> joins_;
};

}  // namespace seamscope::memory
