// Measures the figures of docs/performance.md on this machine. It needs a display.
// usage: seamscope-bench [start|check|emulator|window]
#include <fmt/core.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QProcess>
#include <algorithm>

#include "core/files/save_image.hpp"
#include "core/job/checker.hpp"
#include "gpu/devices.hpp"
#include "gui/display/opengl.hpp"
#include "gui/main_window.hpp"
#include "gui/viewer.hpp"
#include "gui/views/view_area.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

constexpr Layout grey4K{3840, 2160};
constexpr Layout rgb4K{3840, 2160, 3};

class Stopwatch {
 public:
  Stopwatch() { timer_.start(); }
  double milliseconds() const { return static_cast<double>(timer_.nsecsElapsed()) / 1e6; }

 private:
  QElapsedTimer timer_;
};

/// Calls `measure(run)` once to warm up and then `runs` times.
void report(const std::string& what, int runs, const std::function<double(int)>& measure) {
  measure(0);
  std::vector<double> times;
  for (int run = 1; run <= runs; ++run) times.push_back(measure(run));
  std::ranges::sort(times);
  fmt::print("{:<72}{:>9.1f} ms  ({:.1f} to {:.1f}, {} runs)\n", what, times[times.size() / 2], times.front(),
             times.back(), runs);
  std::fflush(stdout);
}

void waitForJob(Session& session) {
  QEventLoop loop;
  QObject::connect(&session.worker(), &JobWorker::finished, &loop, &QEventLoop::quit);
  QObject::connect(&session.worker(), &JobWorker::failed, &loop, [&] { loop.exit(1); });
  if (loop.exec() != 0) throw Error(session.failure().toStdString());
}

/// The longest gap between the beats of a 1 ms timer on the interface thread.
double longestHold(const std::function<void()>& activity) {
  double longest = 0;
  Stopwatch sinceBeat;
  QTimer heartbeat;
  heartbeat.callOnTimeout([&] { longest = std::max(longest, std::exchange(sinceBeat, {}).milliseconds()); });
  heartbeat.start(1);
  activity();
  return longest;
}

BlockSize blockFor(int run) {
  return std::array<BlockSize, 4>{{{16, 16}, {32, 8}, {8, 8}, {32, 32}}}.at(run % 4);
}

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

void benchWindow(const std::filesystem::path& file, const Layout& layout) {
  saveImage(file, noise(layout));
  MainWindow window({.filter = "sobel", .variant = "plain"});
  Session& session = window.session();
  window.show();
  window.opener().openFile(file);
  waitForJob(session);
  const auto changeBlock = [&](int run) {
    Job job = session.job();
    job.block = blockFor(run);
    session.setJob(job);
  };

  report("block change to result and heatmap textures, sobel, " + describe(layout), 21, [&](int run) {
    QApplication::processEvents();
    double time = 0;
    const Stopwatch watch;
    const QObject listener;
    QObject::connect(&session.worker(), &JobWorker::frameReady, &listener, [&](const Frame& frame) {
      if (frame.newest == View::Heatmap) time = watch.milliseconds();
    });
    changeBlock(run);
    waitForJob(session);
    return time;
  });

  Camera& camera = window.findChild<ViewArea*>()->camera();
  report("longest hold while only zooming, " + describe(layout), 5, [&](int) {
    return longestHold([&] {
      for (int step = 1; step <= 4; ++step) {
        camera.zoomTo(0.1 * step * step);
        QEventLoop loop;
        QTimer::singleShot(100, &loop, &QEventLoop::quit);
        loop.exec();
      }
    });
  });
  report("longest hold over open, 4 blocks and zooms, " + describe(layout), 5, [&](int) {
    return longestHold([&] {
      window.opener().openFile(file);
      waitForJob(session);
      for (int step = 1; step <= 4; ++step) {
        camera.zoomTo(0.1 * step * step);
        changeBlock(step);
        waitForJob(session);
      }
    });
  });
}

void benchEmulator() {
  Devices devices;
  Checker checker;
  const Image image = noise(grey4K);
  for (const std::string variant : {"plain", "tiled"}) {
    const Job job{.image = image, .filter = "sobel", .variant = variant};
    report("emulator, one run of sobel/" + variant + ", " + describe(grey4K), 5,
           [&](int) { return *checker.check(job, devices.open("emulator")).milliseconds; });
    report("  with the second poison and the comparison", 5, [&](int) {
      const Stopwatch watch;
      checker.check(job, devices.open("emulator"));
      return watch.milliseconds();
    });
  }
}

void benchLargeCheck(const std::filesystem::path& file) {
  for (const int side : {5000, 10000}) {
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
  if (wanted("emulator")) benchEmulator();
  if (wanted("window")) {
    for (const Layout& layout : {grey4K, rgb4K}) benchWindow(folder / "4k.npy", layout);
  }
}
