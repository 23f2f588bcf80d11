#include "core/replay/program_memory.hpp"

#include <fmt/core.h>

#include "core/check/memory_count.hpp"
#include "core/plan/launches.hpp"
#include "core/replay/replayed_launch.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// Each is compiled apart, which takes a second or so.
constexpr std::size_t mostKernelsCounted = 16;

/// A program's buffer may be larger than the picture in it, so only the part that is read counts.
void leaveOutUnreadPixels(KernelCost& kernel, const ProgramEvent& event, const Capture& capture) {
  for (const KernelArgument& argument : event.arguments) {
    if (argument.name != kernel.input || argument.links.size() != 1) continue;
    const BufferUse* use = event.useOf(argument.links[0].buffer);
    if (use != nullptr && !use->read.empty())
      kernel.fetchesPerPixel *=
          static_cast<double>(capture.buffers[use->buffer].bytes) / static_cast<double>(use->read.bytes());
  }
}

MemoryCost countEvent(const std::shared_ptr<const Recording>& recording, std::size_t event, Device& emulator,
                      Progress& progress) try {
  const ReplayedLaunch launch(recording, chooseBuffer(recording->capture, {event}));
  MemoryCost cost = memoryCostOf(launch.emulatorPlan(emulator, progress), emulator, progress, memoryBudget);
  for (KernelCost& kernel : cost.kernels) {
    leaveOutUnreadPixels(kernel, launch.event(), recording->capture);
    // A buffer that it writes is shown as it left it.
    for (LineCost& line : kernel.lines) {
      if (line.example.buffer && line.access != LineCost::Access::Load)
        line.example.picture = launch.contentsAfter(*line.example.buffer);
    }
  }
  return cost;
} catch (const Error& error) {
  return uncounted(error.what());
}

void repeat(KernelCost& kernel, std::uint64_t times) {
  kernel.launches *= times;
  kernel.blocks *= times;
  kernel.idleThreads *= static_cast<double>(times);
  for (LineCost& line : kernel.lines)
    line.counts.add(AccessCounts(line.counts), static_cast<double>(times - 1));
}

}  // namespace

std::shared_ptr<const MemoryCost> memoryCostOf(const std::shared_ptr<const Recording>& recording,
                                               std::optional<std::size_t> event, Device& emulator,
                                               Progress& progress) {
  const std::vector<ProgramEvent>& events = recording->capture.events;
  // The first event of each kind of launch, and how many there are.
  std::vector<std::pair<std::size_t, std::uint64_t>> kinds;
  std::map<std::string, std::size_t> known;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const ProgramEvent& launch = events[index];
    if (launch.kind != ProgramEvent::Kind::Launch || launch.failure || event.value_or(index) != index ||
        (!event && launch.coverage == ProgramEvent::Coverage::Library))
      continue;
    const auto [kind, isNew] = known.try_emplace(
        fmt::format("{} {} {}", launch.name, describe(launch.grid), describe(launch.block)), kinds.size());
    if (isNew) kinds.emplace_back(index, 0);
    ++kinds[kind->second].second;
  }

  MemoryCost all;
  if (kinds.empty())
    all = uncounted(event ? "This event is no launch that ran." : "No kernel of the program's own ran.");
  if (kinds.size() > mostKernelsCounted) {
    all.gaps.push_back(fmt::format("Memory accesses were counted for the first {} of {} different launches.",
                                   mostKernelsCounted, kinds.size()));
    kinds.resize(mostKernelsCounted);
  }
  for (const auto& [first, times] : kinds) {
    MemoryCost cost = countEvent(recording, first, emulator, progress);
    for (KernelCost& kernel : cost.kernels) {
      repeat(kernel, times);
      all.kernels.push_back(std::move(kernel));
    }
    for (const std::string& gap : cost.gaps) {
      if (std::ranges::count(all.gaps, gap) == 0) all.gaps.push_back(gap);
    }
  }
  return std::make_shared<const MemoryCost>(std::move(all));
}

}  // namespace seamscope
