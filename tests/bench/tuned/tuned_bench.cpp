// Measures the tables of docs/tuning.md. It needs a GPU, and counts no time whose result is wrong.
// usage: seamscope-tuned-bench [npp|colour|steps|variants|once], or survey [FILTER...]
#include <fmt/format.h>

#include <cmath>

#include "gpu/devices.hpp"
#include "tests/bench/tuned/survey.hpp"
#include "tests/bench/tuned/trial.hpp"

namespace seamscope::test {
namespace {

using enum PixelType;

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

void benchAgainstNpp(Device& device) {
  fmt::print("\n| Case | Copy | NPP | Tuned | Times as fast |\n|---|---|---|---|---|\n");
  double logs = 0;
  for (const Case& each : casesWithPeers()) {
    Rig rig(device, each.layout());
    Trial trial(rig, each);
    const double tuned = trial.time();
    const auto [peer, agrees] = trial.timePeer();
    if (!agrees) throw Error(each.name() + ": NPP's result is wrong.");
    logs += std::log(peer / tuned);
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", each.name(), rig.timeCopy(), peer, tuned,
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
      Rig rig(device, each.layout(imageWidth));
      return Trial(rig, each, Checked::Corners).time() / channels / imageWidth;
    };
    const double base = perByte(usual, benchWidth);
    fmt::print("| {} | {:.1f} |", name, base * usual * benchWidth);
    for (const auto& [channels, imageWidth] :
         {std::pair{usual, benchWidth - 1}, {3, benchWidth}, {3, benchWidth - 1}})
      fmt::print(" {:+.0f}% |", 100 * (perByte(channels, imageWidth) / base - 1));
    fmt::print("\n");
  }
}

void benchSteps(Device& device) {
  fmt::print("\n| Case | Copy | Plain | Tiled | Tuned | Copies a step |\n|---|---|---|---|---|---|\n");
  for (const auto& [name, steps] : {std::pair{"heat", 20}, {"diffusion", 40}}) {
    const Case each{name, {fmt::format("{}={}", findFilter(name).iterationParameter, steps)}, F32};
    Rig rig(device, each.layout());
    Trial trial(rig, each);
    const double plain = trial.time("plain") / steps;
    const double tiled = trial.time("tiled") / steps;
    const double tuned = trial.time() / steps;
    const double copy = rig.timeCopy();
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", each.name(), copy, plain, tiled,
               tuned, tuned / copy);
  }
}

void benchVariants(Device& device) {
  fmt::print("\n| Filter, 3840×2160 u8 ×3 | Plain | Tiled | Tuned |\n|---|---|---|---|\n");
  for (const Filter& filter : builtInFilters()) {
    const Case each{filter.name, {}, U8, 3};
    Rig rig(device, each.layout(benchWidth / 2, benchHeight / 2));
    Trial trial(rig, each);
    fmt::print("| {} |", filter.name);
    for (const char* variant : {"plain", "tiled", "tuned"}) fmt::print(" {:.0f} |", trial.time(variant));
    fmt::print("\n");
  }
}

/// One launch of each, for ncu: the cases beside NPP, and the survey's slowest of their kinds.
void launchEachOnce(Device& device) {
  std::vector<Case> cases = casesWithPeers();
  cases.insert(cases.end(), {{"gradient"},
                             {"gradient", {}, U16},
                             {"convolution", convolutionSettings(5)},
                             {"convolution", convolutionSettings(5), U16},
                             {"unsharp", {"radius=2"}, U16},
                             {"unsharp", {"radius=7"}, U16, 4},
                             {"sobel", {}, F32, 4}});
  for (const Case& each : cases) {
    fmt::print("{}\n", each.name());
    Rig rig(device, each.layout());
    Trial(rig, each).launchOnce();
  }
}

}  // namespace
}  // namespace seamscope::test

int main(int argc, char** argv) try {
  using namespace seamscope::test;
  seamscope::Devices devices;
  seamscope::Device& device = devices.open("cuda:0");
  fmt::print("{}, {}. Times are in µs.\n", device.info().name, peerVersion());
  const auto wanted = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
  if (wanted("npp")) benchAgainstNpp(device);
  if (wanted("colour")) benchColourAndOddWidths(device);
  if (wanted("steps")) benchSteps(device);
  if (wanted("variants")) benchVariants(device);
  if (wanted("survey")) survey(device, {argv + std::min(argc, 2), argv + argc});
  if (argc > 1 && wanted("once")) launchEachOnce(device);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
