#include "gpu/memory/lockstep.hpp"

#include <algorithm>

namespace seamscope::memory {
namespace {

constexpr std::int64_t widestVector = 16;

std::int64_t firstOffsetOf(const WarpRequest& request) {
  return request.offsets[std::countr_zero(request.active)];
}

}  // namespace

void Lockstep::runWarp(std::span<const std::size_t> ranks) {
  for (std::size_t lane = 0; lane < ranks.size(); ++lane) {
    const Path& path = threads_.paths()[ranks[lane]];
    next_[lane] = path.data();
    ends_[lane] = path.data() + path.size();
  }
  runUntil(ThreadPaths::exitNode, ~0U >> (lanesPerWarp - ranks.size()));
  deliverParts();
}

std::uint32_t Lockstep::lanesAt(std::uint32_t node, std::uint32_t lanes) const {
  std::uint32_t found = 0;
  forEachLane(lanes, [&](int lane) { found |= static_cast<std::uint32_t>(nextOf(lane) == node) << lane; });
  return found;
}

// Each call within another has fewer lanes, so it goes at most 32 deep.
void Lockstep::runUntil(std::uint32_t join, std::uint32_t lanes) {
  for (std::uint32_t last = ThreadPaths::entryNode; lanes != 0;) {
    const std::uint32_t node = nextOf(std::countr_zero(lanes));
    const std::uint32_t together = lanesAt(node, lanes);
    if (node == join || node == ThreadPaths::exitNode) {
      lanes &= ~together;
    } else if (together == lanes) {
      execute(last = node, lanes);
    } else if (const std::uint32_t done = lanesAt(join, lanes) | lanesAt(ThreadPaths::exitNode, lanes)) {
      lanes &= ~done;
    } else {
      for (std::uint32_t rest = lanes; rest != 0;) {
        const std::uint32_t branch = lanesAt(nextOf(std::countr_zero(rest)), rest);
        rest &= ~branch;
        runUntil(flow_.joinAfter(last), branch);
      }
    }
  }
}

void Lockstep::execute(std::uint32_t node, std::uint32_t lanes) {
  constexpr std::int64_t betweenMemories = std::int64_t{1} << 40;
  const Step* first = nullptr;
  SeenRequest seen;
  forEachLane(lanes, [&](int lane) {
    const Step& step = *next_[lane]++;
    if (step.bytes == 0) return;
    if (first == nullptr) first = &step;
    seen.request.active |= 1U << lane;
    seen.request.offsets[lane] = step.offset + (step.memory ^ first->memory) * betweenMemories;
  });
  if (first == nullptr) return;
  const ThreadPaths::Node& instruction = threads_.nodes()[node];
  seen.request.bytes = first->bytes;
  seen.memory = &threads_.memory(first->memory);
  seen.site = &sites_.siteOf(instruction.instruction, instruction.action);
  if (!continuesParts(node, seen)) deliverParts();
  parts_.emplace_back(node, seen);
}

bool Lockstep::continuesParts(std::uint32_t node, const SeenRequest& seen) const {
  if (parts_.empty()) return false;
  const SeenRequest& first = parts_[0].second;
  if (seen.site != first.site || seen.memory != first.memory || seen.request.active != first.request.active ||
      std::ranges::any_of(parts_, [node](const auto& part) { return part.first == node; }))
    return false;
  const std::int64_t distance = firstOffsetOf(seen.request) - firstOffsetOf(first.request);
  bool alike = distance != 0 && std::abs(distance) < widestVector;
  forEachLane(seen.request.active, [&](int lane) {
    alike &= seen.request.offsets[lane] - first.request.offsets[lane] == distance;
  });
  return alike;
}

// g++ takes a uchar4 or float4 field by field, where a GPU makes one wide access.
void Lockstep::deliverParts() {
  if (parts_.size() > 1) {
    const auto [low, high] = std::ranges::minmax_element(
        parts_, {}, [](const auto& part) { return firstOffsetOf(part.second.request); });
    SeenRequest whole = low->second;
    WarpRequest& request = whole.request;
    const auto span = static_cast<std::uint32_t>(firstOffsetOf(high->second.request) +
                                                 high->second.request.bytes - firstOffsetOf(request));
    request.bytes = std::bit_ceil(span);
    bool aligned = request.bytes <= widestVector;
    forEachLane(request.active, [&](int lane) { aligned &= request.offsets[lane] % request.bytes == 0; });
    // Three fields of a float4 are told from a float3 in that every lane's address is aligned.
    if (aligned && (span == request.bytes || request.lanes() > 1)) parts_.assign(1, {0, whole});
  }
  for (const auto& [node, seen] : parts_) sink_(seen);
  parts_.clear();
}

}  // namespace seamscope::memory
