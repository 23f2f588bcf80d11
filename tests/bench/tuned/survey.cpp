#include "tests/bench/tuned/survey.hpp"

#include <fmt/format.h>

#include <random>

#include "tests/bench/tuned/trial.hpp"

namespace seamscope::test {
namespace {

struct Row {
  std::string title;
  Case which;
  std::string cells;
};

std::vector<Row> rowsOf(const Filter& filter) {
  const std::string& name = filter.name;
  const auto has = [&](const char* parameter) {
    return std::ranges::count(filter.parameters, parameter, &Parameter::name) > 0;
  };
  if (!has("radius") && !has("weights")) return {{name, {name}}};
  // A 31×31 bilateral filter alone would take as long as all the rest.
  const double largest = has("weights") || name == "bilateral" ? 7 : filter.parameter("radius").highest;
  std::vector<Row> rows;
  for (const int radius : {1, 2, 3, 7, 15}) {
    if (radius > largest) break;
    const int side = 2 * radius + 1;
    Case which{name,
               has("weights") ? convolutionSettings(side) : std::vector{fmt::format("radius={}", radius)}};
    if (has("sigma")) which.settings.push_back(fmt::format("sigma={}", 0.4 + side / 5.0));  // as NPP's masks
    rows.push_back({fmt::format("{0} {1}×{1}", name, side), which});
  }
  return rows;
}

}  // namespace

std::vector<std::string> convolutionSettings(int side) {
  std::mt19937 random(side);
  Weights weights{side, std::vector<double>(side * side)};
  int sum = 0;
  for (double& weight : weights.values) {
    weight = std::array{-1, 1, 2, 3}.at(random() % 4);
    sum += static_cast<int>(weight);
  }
  return {"weights=" + weights.text(), fmt::format("divisor={}", sum)};
}

void survey(Device& device, const std::vector<std::string>& filters) {
  for (const std::string& name : filters) findFilter(name);
  std::vector<Row> rows;
  for (const Filter& filter : builtInFilters()) {
    if (filter.iterationParameter.empty() &&
        (filters.empty() || std::ranges::count(filters, filter.name) > 0))
      std::ranges::copy(rowsOf(filter), std::back_inserter(rows));
  }
  std::string titles;
  std::string copies;
  int compared = 0;
  int slower = 0;
  for (const PixelType type : {PixelType::U8, PixelType::U16, PixelType::F32}) {
    for (const int channels : {1, 3, 4}) {
      Rig rig(device, {benchWidth, benchHeight, channels, type}, Effort::Quick);
      const double copy = rig.timeCopy();
      titles += fmt::format(" {} ×{} |", nameOf(type), channels);
      copies += fmt::format(" {:.0f} |", copy);
      for (Row& row : rows) {
        row.which.type = type;
        row.which.channels = channels;
        Trial trial(rig, row.which, Checked::Corners);
        const double tuned = trial.time();
        const PeerTime peer = trial.timePeer();
        fmt::print(stderr, "{} {} ×{}: {:.1f}, NPP {:.1f}\n", row.title, nameOf(type), channels, tuned,
                   peer.microseconds);
        row.cells += fmt::format(" {:.2f}", tuned / copy);
        if (!std::isnan(peer.microseconds)) {
          row.cells += fmt::format(" ({:.1f}{})", peer.microseconds / tuned, peer.agrees ? "" : "†");
          ++compared;
          slower += tuned > peer.microseconds ? 1 : 0;
        }
        row.cells += " |";
      }
    }
  }
  fmt::print("\n| Copies (speed-up over NPP) |{}\n|---|---|---|---|---|---|---|---|---|---|\n", titles);
  fmt::print("| a copy, in µs |{}\n", copies);
  for (const Row& row : rows) fmt::print("| {} |{}\n", row.title, row.cells);
  fmt::print("{} of {} cases are slower than NPP. † marks a result of NPP's that differs from the CPU's.\n",
             slower, compared);
}

}  // namespace seamscope::test
