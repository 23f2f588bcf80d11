// For against_ncu.py. It launches each plain and tiled filter once with each of its arguments as the block,
// and prints a line of JSON for each: its name, its launches, and the emulator's counts.
#include <fmt/format.h>

#include "core/array/display_range.hpp"
#include "core/check/memory_count.hpp"
#include "core/options/job_text.hpp"
#include "core/plan/launches.hpp"
#include "core/plan/plan_runner.hpp"
#include "core/report/json_parts.hpp"
#include "core/trace/trace_request.hpp"
#include "gpu/devices.hpp"
#include "tests/support/images.hpp"

int main(int argc, char** argv) try {
  using namespace seamscope;
  Devices devices;
  Device& device = devices.open("auto");
  PlanRunner runner(device);
  Progress progress;
  FilterCall call{test::noise({500, 300, 3})};
  call.fullScale = fullScale(call.image);
  for (const Filter& filter : builtInFilters()) {
    std::vector<std::string> settings;
    if (!filter.iterationParameter.empty()) settings = {filter.iterationParameter + "=1"};
    for (const char* name : {"plain", "tiled"}) {
      const Variant& variant = filter.variant(name);
      call.parameters = filter.complete(variant, parseSettings(filter.name, settings));
      for (const char* block : std::span(argv + 1, argc - 1)) {
        const Plan plan = withInput(variant.plan(call, parseBlocks(block).at(0)), call.image);
        device.run(runner.prepare(plan, call.image), {}, progress);
        Json line{{"name", filter.name + "/" + name}, {"block", block}, {"launches", plan.launches.size()}};
        addMemoryCost(line, memoryCostOf(plan, device, progress, quickMemoryBudget));
        fmt::print("{}\n", line.dump());
      }
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
