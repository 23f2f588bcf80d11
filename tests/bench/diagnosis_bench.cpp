#include "tests/bench/diagnosis_bench.hpp"

#include <sys/resource.h>

#include "core/array/convert.hpp"
#include "core/check/checker.hpp"
#include "core/files/save_image.hpp"
#include "core/trace/trace_request.hpp"
#include "gpu/devices.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

using Arguments = std::vector<std::string>;

/// The times are in seconds.
struct Cost {
  double wall = 0;
  double cpu = 0;
  double peakBytes = 0;
};

double cpuSecondsOfChildren() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

Cost costOfOneRun(Arguments arguments, const std::string& last, int status) {
  arguments.insert(arguments.end(), {last, "--device", "emulator"});
  const double before = cpuSecondsOfChildren();
  const Stopwatch watch;
  const ProgramResult result = runSeamscope(arguments);
  if (result.status != status) throw Error(result.output + result.errors);
  return {watch.milliseconds() / 1000, cpuSecondsOfChildren() - before, result.peakBytes};
}

/// The median times, and the largest memory.
Cost medianOf(std::vector<Cost> runs) {
  Cost median{.peakBytes = std::ranges::max(runs, {}, &Cost::peakBytes).peakBytes};
  for (const auto figure : {&Cost::wall, &Cost::cpu}) {
    std::ranges::sort(runs, {}, figure);
    median.*figure = runs[runs.size() / 2].*figure;
  }
  return median;
}

/// Each of the `faulty` takes the place of `twin` as the command's last word.
void benchAgainstTwin(const Arguments& command, const std::string& twin, const Arguments& faulty) {
  // In turns, so that a slow spell of the machine meets them all.
  std::map<std::string, std::vector<Cost>> runs;
  for (int round = 0; round < 5; ++round) {
    runs[twin].push_back(costOfOneRun(command, twin, 0));
    for (const std::string& name : faulty) runs[name].push_back(costOfOneRun(command, name, 1));
  }
  const Cost correct = medianOf(runs[twin]);
  const auto print = [&](const std::string& name, const Cost& cost) {
    fmt::print("  {:<6}{:<30}{:>8.2f}{:>8.1f}{:>8.2f}{:>8.1f}{:>8.0f}\n", command[0], name, cost.wall,
               cost.wall / correct.wall, cost.cpu, cost.cpu / correct.cpu, cost.peakBytes / 1e6);
    std::fflush(stdout);
  };
  print(twin, correct);
  for (const std::string& name : faulty) print("  " + name, medianOf(runs[name]));
}

/// The trace and then the detectors, where a check has the trace run beside the kernel.
void benchAlone(const std::string& variant, const Image& image) {
  const Job job{.image = image, .workload = FilterWorkload(variant)};
  Devices devices;
  Device& device = devices.open("auto");
  const Outcome outcome = Checker().check(job, device);
  const auto planFor = [&](const Region& part) {
    const auto& builtIn = job.workload.get<FilterWorkload>();
    const FilterCall call{cropped(job.image, part), 255, builtIn.allParameters()};
    return withInput(builtIn.variant->plan(call, outcome.used.block), call.image);
  };
  const TraceRequest request{planFor(Region::of(job.image.layout())), planFor};
  report(fmt::format("the diagnosis of {}, {}", variant, describe(image.layout())), 3, [&](int) {
    const Stopwatch watch;
    Progress progress;
    Evidence evidence = outcome.evidence;
    evidence.trace = std::make_shared<Trace>(traceWithinBudget(request, device.sandbox().tracer(), progress));
    if (diagnose(evidence).verdict != Verdict::Defect) throw Error("The fault was not found.");
    return watch.milliseconds();
  });
}

}  // namespace

void benchDiagnosis(const Layout& layout) {
  for (const char* variant : {"gradient/in-place", "triangular/missing-barrier", "triangular/no-halo"})
    benchAlone(variant, noise(layout));
}

void benchTwins(const std::filesystem::path& file, const Layout& layout) {
  saveImage(file, noise(layout));
  fmt::print("{:<38}{:>8}{:>8}{:>8}{:>8}{:>8}\n", describe(layout), "seconds", "ratio", "CPU s", "ratio",
             "MB");
  const Arguments builtIn{"check", file, "--filter"};
  benchAgainstTwin(builtIn, "gradient/plain", {"gradient/in-place"});
  benchAgainstTwin(builtIn, "triangular/tiled", {"triangular/missing-barrier", "triangular/no-halo"});

  const std::string source = SEAMSCOPE_SOURCE "/tests/bench/twins.cu";
  benchAgainstTwin({"check", file, "--kernel", source, "--as", "f32", "--against", "gradient", "--entry"},
                   "gradient", {"gradientInPlace"});
  benchAgainstTwin({"check", file, "--kernel", source, "--block", "16x16", "--against", "box", "--set",
                    "radius=1", "--entry"},
                   "blur", {"blurWithoutBarrier", "blurWithoutHalo", "blurThatWraps"});
  if (layout.channels == 1) {
    benchAgainstTwin({"sweep", file, "--blocks", "16x16,32x8", "--filter"}, "triangular/tiled",
                     {"triangular/no-halo"});
  }
}

}  // namespace seamscope::test
