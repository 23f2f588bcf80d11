#include "core/memory/advice.hpp"

#include <fmt/format.h>

#include <map>

#include "core/memory/cost_text.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// A change is advised if it leaves at most this share of the transactions.
constexpr double worthwhileShare = 0.75;

struct LanePattern {
  enum class Kind { Contiguous, Strided, ShortRows, Column, Scattered };

  Kind kind = Kind::Contiguous;
  std::size_t rows = 1;
  /// From a lane to the next on its row, in bytes.
  std::int64_t stride = 0;
};

LanePattern lanePatternOf(const ExampleWarp& example) {
  using enum LanePattern::Kind;
  const WarpRequest& request = example.request;
  const auto pitch = static_cast<std::int64_t>(example.pitch);
  std::vector<std::int64_t> offsets;
  forEachLane(request.active, [&](int lane) { offsets.push_back(request.offsets[lane]); });
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  if (offsets.size() < 2) return {};
  std::map<std::int64_t, std::size_t> steps;
  for (std::size_t lane = 1; lane < offsets.size(); ++lane)
    ++steps[std::abs(offsets[lane] - offsets[lane - 1])];
  const auto [stride, count] =
      *std::ranges::max_element(steps, {}, [](const auto& step) { return step.second; });
  // A program's rows are only guessed, so a long jump counts as another row too.
  std::size_t rows = 1;
  for (std::size_t lane = 1; lane < offsets.size(); ++lane) {
    rows += static_cast<std::size_t>(offsets[lane] / pitch != offsets[lane - 1] / pitch ||
                                     std::abs(offsets[lane] - offsets[lane - 1]) > stride + 2 * sectorBytes);
  }
  return {2 * count < offsets.size() - 1         ? Scattered
          : stride % pitch == 0                  ? Column
          : stride > std::int64_t{request.bytes} ? Strided
          : rows > 1                             ? ShortRows
                                                 : Contiguous,
          rows, stride};
}

std::string inWords(std::size_t number) {
  constexpr std::array words{"no", "one", "two", "three", "four", "five", "six", "seven", "eight"};
  return number < words.size() ? words.at(number) : std::to_string(number);
}

std::string bankPatternOf(const WarpRequest& request) {
  const auto [made, fewest] = passesOf(request);
  if (made == fewest) return "no two lanes need different words of one bank";
  return fmt::format("a warp needs {} different words of one bank", inWords((made + fewest - 1) / fewest));
}

/// The lines of one pattern, which one sentence is about.
struct AlikeLines {
  const LineCost* first = nullptr;
  std::vector<std::string> numbers;
  AccessCounts counts;
  bool mixesAccesses = false;

  std::string sentence() const {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> named = numbers;
    if (named.size() > mostNamed) {
      named.resize(mostNamed - 1);
      named.push_back(fmt::format("{} more", numbers.size() - named.size()));
    }
    return fmt::format("Each {} on line{} {} takes {}, where {} would do: {}.",
                       !mixesAccesses  ? accessName(*first)
                       : first->shared ? "shared access"
                                       : "global access",
                       numbers.size() > 1 ? "s" : "", listed(named),
                       transactionsText(counts.perRequest(), first->shared),
                       perRequestText(counts.fewestPerRequest()), patternOf(*first));
  }
};

/// A line whose waste is a small part of the kernel's work, such as a halo's corner, is not worth a sentence.
std::vector<AlikeLines> wastefulLinesOf(const KernelCost& kernel, bool shared) {
  double all = 0;
  std::vector<AlikeLines> groups;
  for (const LineCost& line : kernel.lines) {
    if (line.shared != shared) continue;
    all += line.counts.transactions;
    if (!isWasteful(line)) continue;
    auto group = std::ranges::find_if(
        groups, [&](const AlikeLines& each) { return patternOf(*each.first) == patternOf(line); });
    if (group == groups.end()) group = groups.insert(group, {&line});
    group->mixesAccesses |= line.access != group->first->access;
    const std::string number = std::to_string(line.place.line);
    if (std::ranges::count(group->numbers, number) == 0) group->numbers.push_back(number);
    group->counts.add(line.counts);
  }
  std::erase_if(groups, [&](const AlikeLines& each) { return each.counts.wasted() < all / 5; });
  return groups;
}

std::string sectorRemedy(const KernelCost& kernel, const std::vector<AlikeLines>& wasteful) {
  using enum LanePattern::Kind;
  const bool walksDown = std::ranges::any_of(wasteful, [](const AlikeLines& each) {
    const LanePattern pattern = lanePatternOf(each.first->example);
    return pattern.kind == Column || (pattern.kind == Strided && pattern.stride > 4 * sectorBytes);
  });
  const double exchanged = kernel.withAxesExchanged;
  if (exchanged > 0 && walksDown && exchanged <= worthwhileShare) {
    return fmt::format(
        "Exchange x and y, so that threadIdx.x runs along a row: counted that way, a block takes {} of the "
        "sectors.",
        shareText(exchanged));
  }
  if (exchanged > 0 && walksDown)
    return "Exchanging x and y would not help, since other accesses go along rows. A tile in shared memory "
           "lets both do so.";
  const bool rowsAreTheBlocks = std::ranges::any_of(wasteful, [&](const AlikeLines& each) {
    const LanePattern pattern = lanePatternOf(each.first->example);
    return pattern.kind == ShortRows && kernel.block.x < lanesPerWarp &&
           pattern.rows >= lanesPerWarp / kernel.block.x;
  });
  return rowsAreTheBlocks ? "A block that is 32 threads wide keeps each warp on one row." : "";
}

std::string paddingRemedy(const PaddingTrial& trial) {
  const std::string change = trial.isFlat ? fmt::format("Leave a gap of {} after every {} elements of {}",
                                                        trial.paddedRow - trial.row, trial.row, trial.array)
                                          : fmt::format("Pad the rows of {} from {} to {} elements",
                                                        trial.array, trial.row, trial.paddedRow);
  return fmt::format("{}: counted that way, it takes {} of the passes.", change,
                     shareText(trial.paddedPasses / trial.passes));
}

}  // namespace

bool isWasteful(const LineCost& line) {
  return line.counts.excess() >= (line.shared ? 1.5 : 1.95);
}

std::string patternOf(const LineCost& line) {
  if (line.shared) return bankPatternOf(line.example.request);
  const auto [kind, rows, stride] = lanePatternOf(line.example);
  const auto [made, fewest] = sectorsOf(line.example.request);
  switch (kind) {
    case LanePattern::Kind::Contiguous:
      return made == fewest ? "a warp's lanes lie side by side"
                            : "a warp's lanes lie side by side, but do not start where a sector does";
    case LanePattern::Kind::Strided:
      return fmt::format("neighbouring lanes lie {} bytes apart{}", grouped(stride),
                         rows > 1 && stride < sectorBytes ? fmt::format(", on {} rows", inWords(rows)) : "");
    case LanePattern::Kind::ShortRows:
      return fmt::format("a warp covers {} short rows", inWords(rows));
    case LanePattern::Kind::Column:
      return "a warp walks down a column";
    case LanePattern::Kind::Scattered:
      break;
  }
  return "a warp's lanes are scattered";
}

std::vector<std::string> adviceOn(const KernelCost& kernel) {
  std::vector<std::string> advice;
  for (const bool shared : {false, true}) {
    const std::vector<AlikeLines> wasteful = wastefulLinesOf(kernel, shared);
    if (wasteful.empty()) continue;
    std::vector<std::string> sentences;
    std::ranges::transform(wasteful, std::back_inserter(sentences), &AlikeLines::sentence);
    if (!shared) sentences.push_back(sectorRemedy(kernel, wasteful));
    for (const PaddingTrial& trial : kernel.paddings) {
      if (shared && trial.paddedPasses <= worthwhileShare * trial.passes)
        sentences.push_back(paddingRemedy(trial));
    }
    std::erase(sentences, "");
    advice.push_back(fmt::to_string(fmt::join(sentences, " ")));
  }
  return advice;
}

std::vector<std::string> memoryNotes(const MemoryCost& cost) {
  std::vector<std::string> notes;
  for (const KernelCost& kernel : cost.kernels) {
    for (const std::string& advice : adviceOn(kernel))
      notes.push_back(cost.kernels.size() > 1 ? fmt::format("{}: {}", kernel.kernel, advice) : advice);
  }
  append(notes, cost.gaps);
  return notes;
}

}  // namespace seamscope
