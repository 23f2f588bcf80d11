#include "gpu/memory/thread_paths.hpp"

#include "gpu/emulator/comparison_hooks.hpp"

namespace seamscope::memory {
namespace {

/// About 400 MB of them.
constexpr std::size_t mostSteps = 32'000'000;
constexpr std::uint32_t widestAccess = 16;

}  // namespace

bool ThreadPaths::record(tracer::Watch& watch, std::uint64_t block, std::size_t threads) {
  paths_.resize(threads);
  for (Path& path : paths_) path.clear();
  steps_ = 0;
  recording = this;
  emulator::reportComparison = [](const void* site) {
    recording->add(emulator::rankOf(threadIdx), {recording->nodeOf(site, Actor::Action::Barrier)});
  };
  watch.allowWork(4 * mostSteps);  // the threads' own variables count as work too
  watch.setObserver(this);
  watch.runBlock(block, false);
  watch.setObserver(nullptr);
  emulator::reportComparison = nullptr;
  recording = nullptr;
  return !watch.hasStopped() && steps_ < mostSteps;
}

std::uint32_t ThreadPaths::nodeOf(const void* instruction, Actor::Action action) {
  // memcpy reads and writes from one place.
  const std::uintptr_t key =
      2 * reinterpret_cast<std::uintptr_t>(instruction) + static_cast<int>(action == Actor::Action::Write);
  const auto [known, isNew] = numbers_.try_emplace(key, nodes_.size());
  if (isNew) nodes_.push_back({instruction, action});
  return known->second;
}

void ThreadPaths::add(std::size_t rank, const Step& step) {
  if (++steps_ < mostSteps) paths_[rank].push_back(step);
}

bool ThreadPaths::see(const tracer::SeenAccess& access) {
  const std::uint32_t node = nodeOf(access.instruction, access.action);
  const Memory* memory = access.memory;
  if (memory != nullptr) {
    memories_.resize(std::max(memories_.size(), memory->number + 1));
    if (memories_[memory->number].first == nullptr) memories_[memory->number] = {memory, isCounted_(*memory)};
  }
  if (access.bounds != tracer::SeenAccess::Bounds::Within || !memories_[memory->number].second) {
    add(access.rank, {node});
    return true;
  }
  // A GPU has no access of 3 or 12 bytes, so it takes a uchar3 or float3 in three.
  const auto offset = static_cast<std::uint32_t>(memory->offsetOf(access.address));
  const std::uint32_t part = 1U << std::countr_zero(access.bytes | offset | widestAccess);
  for (std::uint32_t done = 0; done < access.bytes; done += part)
    add(access.rank,
        {node, static_cast<std::uint16_t>(part), static_cast<std::uint16_t>(memory->number), offset + done});
  return true;
}

}  // namespace seamscope::memory
