#include "gui/model/tour/scene_warps.hpp"

#include <fmt/format.h>

#include "core/report/sweep_memory.hpp"

namespace seamscope {
namespace {

std::vector<const LineCost*> linesCountedIn(const JobResult& job) {
  std::vector<const LineCost*> lines;
  for (const KernelCost& kernel : job.swept.outcome.memory->kernels) {
    for (const LineCost& line : kernel.lines) lines.push_back(&line);
  }
  return lines;
}

}  // namespace

void chooseWarps(std::vector<JobResult>& jobs, const std::set<int>& lines) {
  const auto rankOf = [&](const LineCost* line) {
    return std::tuple(lines.contains(line->place.line), line->counts.wasted(),
                      line->access == LineCost::Access::Load);
  };
  std::vector<const LineCost*> all;
  for (const JobResult& job : jobs) std::ranges::copy(linesCountedIn(job), std::back_inserter(all));
  if (all.empty()) throw Error(fmt::to_string(fmt::join(jobs.front().swept.outcome.memory->gaps, " ")));
  const LineCost& worst = *std::ranges::max(all, {}, rankOf);
  for (JobResult& job : jobs) {
    const std::vector<const LineCost*> own = linesCountedIn(job);
    // Another variant has other lines, and then shows its own worst.
    const auto rankHere = [&](const LineCost* line) {
      return std::pair(line->isSameAccess(worst), rankOf(line));
    };
    if (!own.empty()) job.warp = *std::ranges::max(own, {}, rankHere);
  }
}

void contrastWarps(TourScene& scene, Sweep sweep) {
  std::erase_if(sweep, [](const SweptBlock& swept) { return !sectorsOf(swept); });
  if (sweep.empty()) throw Error("No block size has had its memory accesses counted yet.");
  const auto [least, most] =
      std::ranges::minmax_element(sweep, {}, [](const SweptBlock& swept) { return sectorsOf(swept); });
  scene.blocks = {least->block()};
  if (most != least) scene.blocks.push_back(most->block());
  scene.viewSettings.times = false;
  scene.viewSettings.memory = true;
}

}  // namespace seamscope
