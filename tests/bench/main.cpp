// Measures the figures of docs/performance.md on this machine. It needs a display.
// usage: seamscope-bench [start|check|twins|diagnosis|emulator|window|sweep|frames|edit|stage|program]
#include <fmt/core.h>

#include <QApplication>
#include <QProcess>

#include "core/check/checker.hpp"
#include "core/files/save_image.hpp"
#include "core/support/input_files.hpp"
#include "core/workload/kernel_workload.hpp"
#include "gpu/devices.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/viewer.hpp"
#include "tests/bench/diagnosis_bench.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/bench/presentation_bench.hpp"
#include "tests/bench/window_bench.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

void benchFirstPicture() {
  report("start to the sample's verdict (the pictures come before it)", 5, [](int) {
    const Stopwatch watch;
    QProcess viewer;
    viewer.start(seamscopePath().c_str(), {"--json"});
    if (!viewer.waitForReadyRead()) throw Error("The viewer did not start.");
    const double time = watch.milliseconds();
    viewer.kill();
    viewer.waitForFinished();
    return time;
  });
}

void benchEmulator() {
  Devices devices;
  Checker checker;
  const Image image = noise(grey4K);
  for (const std::string variant : {"plain", "tiled", "tuned"}) {
    const Job job{.image = image, .workload = FilterWorkload(std::string("sobel/") + variant)};
    report("emulator, one run of sobel/" + variant + ", " + describe(grey4K), 5,
           [&](int) { return *checker.check(job, devices.open("emulator")).milliseconds(); });
    report("  with the second poison and the comparison", 5, [&](int) {
      const Stopwatch watch;
      checker.check(job, devices.open("emulator"));
      return watch.milliseconds();
    });
  }
}

void benchLargeCheck(const std::filesystem::path& file) {
  for (const int side : {5000, 10000}) {
    allowReplacing(file);  // an earlier measurement may have read it
    saveImage(file, noise({side, side}));
    double peakBytes = 0;
    report(fmt::format("seamscope check, sobel, {} megapixels of u8", side * side / 1000000), 3, [&](int) {
      const Stopwatch watch;
      const ProgramResult result = runSeamscope({"check", file, "--filter", "sobel"});
      if (result.status != 0) throw Error(result.output + result.errors);
      peakBytes = std::max(peakBytes, result.peakBytes);
      return watch.milliseconds();
    });
    fmt::print("{:<72}{:>9.0f} MB\n", "  peak resident memory", peakBytes / 1e6);
  }
}

}  // namespace
}  // namespace seamscope::test

int main(int argc, char** argv) {
  using namespace seamscope;
  using namespace seamscope::test;
  const TemporaryFolder folder;
  qputenv("XDG_CONFIG_HOME", folder.path().c_str());
  requestOpenGl();
  const QApplication application(argc, argv);
  setUpApplication();
  fmt::print("{}\n", runSeamscope({"doctor"}).output);
  // Those that start other processes come first, while this one is small and has not opened the GPU.
  const auto wanted = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
  if (wanted("start")) benchFirstPicture();
  if (wanted("check")) benchLargeCheck(folder / "large.npy");
  if (wanted("twins")) {
    for (const Layout& layout : {grey4K, rgb4K}) benchTwins(folder / "twins.npy", layout);
  }
  if (wanted("diagnosis")) {
    for (const Layout& layout : {Layout{512, 512}, Layout{512, 512, 3}, grey4K, rgb4K})
      benchDiagnosis(layout);
  }
  if (wanted("emulator")) benchEmulator();
  if (wanted("window")) {
    for (const Layout& layout : {grey4K, rgb4K}) benchWindow(folder / "4k.npy", layout);
  }
  if (wanted("sweep")) {
    const bool onGpu = !Devices().open("auto").info().emulated;
    for (const char* variant : {"plain", "tiled", "no-halo"})
      benchSweep(folder / "sweep.npy", onGpu ? rgb4K : Layout{512, 512, 3}, variant);
  }
  if (wanted("history")) {
    for (const char* variant : {"sobel/plain", "triangular/no-halo", "sobel/tuned", "gradient/in-place"})
      benchHistory(folder / "4k.npy", rgb4K, FilterWorkload(variant));
    benchHistory(folder / "4k.npy", rgb4K, KernelWorkload(Recipe{.source = example("blur.cu")}));
  }
  if (wanted("frames")) benchFrameRate(folder / "8k.npy", {7680, 4320, 3});
  if (wanted("program")) {
    qputenv("XDG_CACHE_HOME", folder.path().c_str());
    for (const Layout& layout : {Layout{512, 512, 3}, Layout{1920, 1080, 3}, rgb4K})
      benchEventSteps(folder.path(), layout);
    for (const int launches : {1000, 10000}) benchLongProgram(folder.path(), launches);
  }
  if (wanted("stage")) benchPresentation();
  if (wanted("edit")) {
    for (const char* function : {"blurOnCpu", ""}) benchLiveEditing(folder.path(), function);
  }
}
