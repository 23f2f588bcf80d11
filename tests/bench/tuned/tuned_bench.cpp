// Measures the tables of docs/tuning.md. It needs a GPU, and counts no time whose result is wrong.
// usage: seamscope-tuned-bench [npp|colour|steps|variants]
#include <fmt/format.h>

#include <unistd.h>  // KNOB
#include <cmath>
#include <opencv2/imgproc.hpp>  // KNOB

#include "core/image/display_range.hpp"
#include "core/image/opencv.hpp"
#include "core/job/job_text.hpp"
#include "gpu/devices.hpp"
#include "tests/bench/tuned/rig.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using enum PixelType;

constexpr int width = 7680;
constexpr int height = 4320;

struct Case {
  std::string filter;
  std::vector<std::string> settings;
  PixelType type = U8;
  int channels = 1;

  std::string name() const {
    return fmt::format("{} {}{}{} ×{}", filter, fmt::join(settings, " "), settings.empty() ? "" : " ",
                       nameOf(type), channels);
  }
};

const std::vector<Case>& casesWithPeers() {
  const std::vector<std::string> small{"radius=2", "sigma=1.4"};
  const std::vector<std::string> large{"radius=7", "sigma=3.4"};
  static const std::vector<Case> cases{{"sobel"},
                                       {"prewitt"},
                                       {"sobel", {}, F32},
                                       {"triangular"},
                                       {"triangular", {}, U8, 4},
                                       {"triangular", {}, F32},
                                       {"box", {"radius=2"}},
                                       {"gaussian", small},
                                       {"gaussian", small, U8, 4},
                                       {"gaussian", large, U8, 4},
                                       {"gaussian", large, F32},
                                       {"dilate", {"radius=1"}},
                                       {"bilateral", {"radius=3"}},
                                       {"median", {"radius=1"}},
                                       {"median", {"radius=2"}}};
  return cases;
}

/// One filter on one image of noise.
class Trial {
 public:
  Trial(Device& device, const Case& which, int imageWidth = width)
      : name_(which.name()),
        filter_(findFilter(which.filter)),
        call_{noise({imageWidth, height, which.channels, which.type})},
        rig_(device, call_.image) {
    call_.fullScale = fullScale(call_.image);
    call_.parameters =
        filter_.complete(filter_.defaultVariant(), parseSettings(filter_.name, which.settings));
    Progress progress;
    reference_ = filter_.reference(call_, progress);
  }

  double time(const char* variant = "tuned", BlockSize block = {}) {
    const Timed timed = rig_.time(filter_.variant(variant).plan(call_, block));
    return checked(timed, reference_.image, reference_.tolerance, variant);
  }

  /// NaN without NPP. It truncates some results, so it may be a level further off.
  double timePeer() {
    const Peer peer = peerOf(filter_.name, call_);
    if (!peer.run) return NAN;
    return checked(rig_.time(peer), peer.expected ? peer.expected(call_.image) : reference_.image,
                   isFloat(call_.image.type()) ? reference_.tolerance : reference_.tolerance + 1, "NPP");
  }

  double timeCopy() { return rig_.timeCopy(); }

 private:
  double checked(const Timed& timed, const Image& expected, double tolerance, const char* who) const {
    const double error = cv::norm(asMat(timed.output), asMat(expected), cv::NORM_INF);
    if (error <= tolerance && cv::checkRange(asMat(timed.output))) return timed.microseconds;
    {
      cv::Mat d;
      cv::absdiff(asMat(timed.output), asMat(expected), d);
      cv::Mat m = d.reshape(1) > tolerance;
      auto r = cv::boundingRect(m);
      fmt::print("count {} box {} {} {} {}\n", cv::countNonZero(m), r.x, r.y, r.width, r.height);
    }  // KNOB
    fmt::print("WRONG {}: {} is off by {}.\n", name_, who, error);
    return timed.microseconds;  // KNOB
    throw Error(fmt::format("{}: {} is off by {}.", name_, who, error));
  }

  std::string name_;
  const Filter& filter_;
  FilterCall call_;
  Rig rig_;
  Reference reference_;
};

void benchAgainstNpp(Device& device) {
  fmt::print("\n| Case | Copy | NPP | Tuned | Times as fast |\n|---|---|---|---|---|\n");
  double logs = 0;
  for (const Case& each : casesWithPeers()) {
    Trial trial(device, each);
    const double tuned = trial.time();
    const double peer = trial.timePeer();
    logs += std::log(peer / tuned);
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", each.name(), trial.timeCopy(), peer, tuned,
               peer / tuned);
  }
  fmt::print("Geometric mean: {:.2f}\n", std::exp(logs / static_cast<double>(casesWithPeers().size())));
}

void benchColourAndOddWidths(Device& device) {
  fmt::print("\n| Case | Tuned | Odd width | ×3 | ×3, odd width |\n|---|---|---|---|---|\n");
  for (Case each : casesWithPeers()) {
    if (each.type != U8) continue;
    const std::string name = each.name();
    const int usual = each.channels;
    const auto perByte = [&](int channels, int imageWidth) {
      each.channels = channels;
      return Trial(device, each, imageWidth).time() / channels / imageWidth;
    };
    const double base = perByte(usual, width);
    fmt::print("| {} | {:.1f} |", name, base * usual * width);
    for (const auto& [channels, imageWidth] : {std::pair{usual, width - 1}, {3, width}, {3, width - 1}})
      fmt::print(" {:+.0f}% |", 100 * (perByte(channels, imageWidth) / base - 1));
    fmt::print("\n");
  }
}

void benchSteps(Device& device) {
  constexpr int steps = 20;
  fmt::print("\n| Case | Copy | Plain | Tiled | Tuned | Copies a step |\n|---|---|---|---|---|---|\n");
  for (const char* name : {"heat", "diffusion"}) {
    const Case each{name, {fmt::format("{}={}", findFilter(name).iterationParameter, steps)}, F32};
    Trial trial(device, each);
    const double plain = trial.time("plain") / steps;
    const double tiled = trial.time("tiled") / steps;
    const double tuned = trial.time() / steps;
    const double copy = trial.timeCopy();
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", each.name(), copy, plain, tiled,
               tuned, tuned / copy);
  }
}

void benchVariants(Device& device) {
  fmt::print("\n| Filter, u8 ×3 | Plain | Tiled | Tuned |\n|---|---|---|---|\n");
  for (const Filter& filter : builtInFilters()) {
    Trial trial(device, {filter.name, {}, U8, 3}, width / 4);
    fmt::print("| {} |", filter.name);
    for (const char* variant : {"plain", "tiled", "tuned"}) fmt::print(" {:.0f} |", trial.time(variant));
    fmt::print("\n");
  }
}

// KNOB{
void explore(Device& device, int argc, char** argv) {
  // FILTER:SETTINGS:TYPE:CH  then  BXxBY/A/B/S ...
  std::unique_ptr<Trial> trial;
  for (int i = 2; i < argc; ++i) {
    if (argv[i] == std::string("peer")) {
      unsetenv("ADV");
      fmt::print(" npp={:.1f}", trial->timePeer());
      setenv("ADV", "1", 1);
      fmt::print(" adv={:.1f}", trial->timePeer());
      unsetenv("ADV");
      continue;
    }
    if (argv[i] == std::string("impulse")) {
      for (int side : {5, 15}) {
        cv::Mat m = cv::Mat::zeros(64, 64, CV_32F);
        m.at<float>(32, 32) = 1;
        Image im = fromMat(m);
        Rig* none = nullptr;
        (void)none;
        PlanRunner r(device);
        FilterCall c{
            im, 1,
            findFilter("gaussian").complete(findFilter("gaussian").defaultVariant(), {{"radius", side / 2}})};
        r.prepare(findFilter("gaussian").defaultVariant().plan(c, {}), im);
        download(device, r.view({1}));
        peerOf("gaussian", c).run(r.view({0}), r.view({1}));
        usleep(200000);
        Image o = download(device, r.view({1}));
        for (int y = 0; y < 3; ++y) {
          for (int x = 0; x <= side / 2; ++x) fmt::print(" {:.8f}", o.at(32 + x, 32 + y));
          fmt::print("\n");
        }
      }
      continue;
    }
    int bx, by, a = 0, b = 0, s = 0;
    if (sscanf(argv[i], "%dx%d/%d/%d/%d", &bx, &by, &a, &b, &s) >= 2) {
      for (auto [n, v] : {std::pair{"A", a}, {"B", b}, {"S", s}})
        v ? setenv(n, std::to_string(v).c_str(), 1) : unsetenv(n);
      fmt::print(" {}={:.1f}", argv[i], trial->time("tuned", {bx, by}));
      continue;
    }
    std::istringstream in(argv[i]);
    Case c;
    std::string w;
    std::getline(in, c.filter, ':');
    std::getline(in, w, ':');
    c.type = w == "f32" ? F32 : w == "u16" ? U16 : U8;
    std::getline(in, w, ':');
    c.channels = std::stoi(w);
    while (std::getline(in, w, ':')) c.settings.push_back(w);
    trial.reset();
    trial = std::make_unique<Trial>(device, c);
    fmt::print("\n{}:", argv[i]);
    std::fflush(stdout);
  }
  fmt::print("\n");
}
// }KNOB

}  // namespace
}  // namespace seamscope::test

int main(int argc, char** argv) try {
  using namespace seamscope::test;
  seamscope::Devices devices;
  seamscope::Device& device = devices.open("cuda:0");
  fmt::print("{}, {}. Times are in µs.\n", device.info().name, peerVersion());
  const auto wanted = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
  if (argc > 2) explore(device, argc, argv);  // KNOB
  if (wanted("npp")) benchAgainstNpp(device);
  if (wanted("colour")) benchColourAndOddWidths(device);
  if (wanted("steps")) benchSteps(device);
  if (wanted("variants")) benchVariants(device);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
