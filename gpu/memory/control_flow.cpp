#include "gpu/memory/control_flow.hpp"

#include <algorithm>

namespace seamscope::memory {
namespace {

constexpr std::uint32_t exitNode = ThreadPaths::exitNode;
constexpr std::uint32_t unknownNode = UINT32_MAX;

}  // namespace

bool ControlFlow::addEdge(std::uint32_t from, std::uint32_t to) {
  std::vector<std::uint32_t>& known = successors_[from];
  if (std::ranges::find(known, to) != known.end()) return false;
  known.push_back(to);
  return true;
}

void ControlFlow::learn(const ThreadPaths& threads) {
  successors_.resize(threads.nodes().size());
  bool grew = false;
  for (const Path& path : threads.paths()) {
    std::uint32_t last = ThreadPaths::entryNode;
    for (const Step& step : path) grew |= addEdge(std::exchange(last, step.node), step.node);
    grew |= addEdge(last, exitNode);
  }
  if (grew) findJoins();
}

// A lane that returns early just leaves, and the rest still meet after their branch. So a node keeps its edge
// to the exit only if it has no other way there, and this takes the others out of `successors`.
std::vector<std::uint32_t> ControlFlow::orderFromExit(
    std::vector<std::vector<std::uint32_t>>& successors) const {
  std::vector<std::vector<std::uint32_t>> predecessors(successors.size());
  std::vector<std::uint32_t> ends;
  for (auto node = static_cast<std::uint32_t>(successors.size()); node-- > 0;) {
    for (const std::uint32_t next : successors[node]) predecessors[next].push_back(node);
    if (std::erase(successors[node], exitNode) > 0) ends.push_back(node);
  }
  std::ranges::stable_partition(ends, [&](std::uint32_t node) { return successors[node].empty(); });

  std::vector<std::uint32_t> order;
  std::vector<bool> seen(successors.size());
  for (const std::uint32_t end : ends) {
    if (seen[end]) continue;
    seen[end] = true;
    successors[end].push_back(exitNode);
    for (std::vector<std::uint32_t> open{end}; !open.empty();) {
      std::vector<std::uint32_t>& left = predecessors[open.back()];
      if (left.empty()) {
        order.push_back(open.back());
        open.pop_back();
        continue;
      }
      if (!seen[left.back()]) open.push_back(left.back());
      seen[left.back()] = true;
      left.pop_back();
    }
  }
  order.push_back(exitNode);
  return order;
}

void ControlFlow::findJoins() {
  std::vector<std::vector<std::uint32_t>> successors = successors_;
  const std::vector<std::uint32_t> order = orderFromExit(successors);
  std::vector<std::size_t> places(successors.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;

  joins_.assign(successors.size(), unknownNode);
  joins_[exitNode] = exitNode;
  const auto commonJoin = [&](std::uint32_t first, std::uint32_t second) {
    while (first != second) {
      std::uint32_t& earlier = places[first] < places[second] ? first : second;
      earlier = joins_[earlier];
    }
    return first;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto node = order.rbegin() + 1; node != order.rend(); ++node) {
      std::uint32_t join = unknownNode;
      for (const std::uint32_t next : successors[*node]) {
        if (joins_[next] != unknownNode) join = join == unknownNode ? next : commonJoin(join, next);
      }
      changed |= std::exchange(joins_[*node], join) != join;
    }
  }
}

}  // namespace seamscope::memory
