#include "core/diagnosis/root_causes.hpp"

#include <algorithm>

#include "core/diagnosis/detectors.hpp"

#include <fmt/core.h>
#include "core/diagnosis/traced/hazards.hpp"
#include "core/support/text.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

/// From the root to the leaves.
enum class Tier {
  Launch,
  Barrier,
  Timeout,
  Race,
  Layout,
  Bounds,
  Uninitialized,
  Unwritten,
  Build,
  Value,
  Symptom
};

Tier tierOf(const Finding& finding) {
  using enum Tier;
  static const std::map<std::string, Tier> tiers{{"launch-failed", Launch},
                                                 {"divergent-barrier", Barrier},
                                                 {"timeout", Timeout},
                                                 {"global-race", Race},
                                                 {"shared-race", Race},
                                                 {"pitch", Layout},
                                                 {"swapped-size", Layout},
                                                 {"shift", Layout},
                                                 {"channel-layout", Layout},
                                                 {"out-of-bounds", Bounds},
                                                 {"uninitialized-read", Uninitialized},
                                                 {"unwritten", Unwritten},
                                                 {"build-dependent", Build},
                                                 {"border", Value},
                                                 {"overflow", Value},
                                                 {"gain", Value}};
  const auto found = tiers.find(finding.cause);
  return found == tiers.end() ? Symptom : found->second;
}

/// Whether most of the wrong pixels lie where the finding says that pixels can go wrong.
bool coversErrors(const Finding& finding, const Evidence& evidence) {
  if (!evidence.trace || evidence.trace->launches > 1 || finding.map.empty())
    return true;  // errors may have spread
  constexpr int rowsSampled = 256;
  const int height = finding.map.height();
  std::vector<PixelError> errors(finding.map.width());
  std::int64_t balance = 0;
  // An odd step, so that it does not keep to one row of each block.
  for (int y = 0, step = height / rowsSampled | 1; y < height; y += step) {
    errorsOfRow(evidence.comparison, y, errors);
    for (std::size_t x = 0; x < errors.size(); ++x) {
      if (errors[x].kind == ErrorKind::Wrong || errors[x].kind == ErrorKind::NonFinite)
        balance += finding.map.row<std::uint8_t>(y)[x] != NoRisk ? 3 : -1;
    }
  }
  return balance >= 0;
}

bool onlyCollides(const Evidence& evidence) {
  return std::ranges::all_of(hazardsOf(evidence, Hazard::Kind::GlobalRace),
                             [](const Hazard* race) { return overwrites(*race) && !race->accumulates; });
}

bool isCopiedPoison(const Finding& finding, const Evidence& evidence) {
  return finding.cause == "unwritten" && evidence.trace && evidence.trace->wroteAll;
}

/// What was seen, without the reason that the finding would give for it.
std::string asConsequence(const Finding& finding, const Evidence& evidence) {
  if (isCopiedPoison(finding, evidence))
    return fmt::format("What nothing wrote reaches the result unchanged in {}.",
                       counted(evidence.difference.unwritten.count, "pixel"));
  const std::size_t stop = finding.message.find(". ");
  return finding.proven || stop == std::string::npos ? finding.message : finding.message.substr(0, stop + 1);
}

bool explains(const Finding& root, const Finding& later, const Evidence& evidence) {
  using enum Tier;
  const Tier tier = tierOf(later);
  if (root.cause == later.cause) return true;
  if (tier == Build) return false;
  if (isCopiedPoison(later, evidence)) return true;
  switch (tierOf(root)) {
    case Barrier:
      return later.cause == "shared-race" || tier == Timeout || tier == Uninitialized || tier == Symptom;
    case Race:
      return tier == Symptom || (tier == Race && !later.proven);
    case Layout:
      return tier != Value || later.cause == "border";
    case Bounds:
      return tier == Uninitialized || (tier >= Value && coversErrors(root, evidence));
    case Uninitialized:
      return tier >= Value && coversErrors(root, evidence);
    case Unwritten:
      return tier == Uninitialized || (tier >= Value && detectUninitializedRead(evidence));
    default:
      return later.cause == "unexplained";
  }
}

}  // namespace

std::vector<Finding> rootCauses(std::vector<Finding> findings, const Evidence& evidence) {
  const bool stopsShort = evidence.difference.unwritten.count > 0 && evidence.trace &&
                          !evidence.trace->wroteAll && readsOnlyUnwrittenPart(evidence);
  // A wrong layout makes threads write each other's pixels, and a short grid leaves holes for the next
  // launch.
  const bool collides = onlyCollides(evidence) && std::ranges::count(findings, Tier::Layout, tierOf) > 0;
  std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
    const Tier tier = tierOf(finding);
    if (collides && finding.cause == "global-race") return std::pair(Tier::Layout, true);
    return stopsShort && tier == Tier::Uninitialized ? std::pair(Tier::Unwritten, true)
                                                     : std::pair(tier, false);
  });
  std::vector<Finding> roots;
  for (Finding& finding : findings) {
    const auto root =
        std::ranges::find_if(roots, [&](const Finding& each) { return explains(each, finding, evidence); });
    if (root == roots.end()) {
      roots.push_back(std::move(finding));
      continue;
    }
    root->consequences.push_back(asConsequence(finding, evidence));
    if (!root->period.x && !root->period.y) root->period = finding.period;
    if (!root->example) std::tie(root->example, root->outlines) = std::tie(finding.example, finding.outlines);
    if (root->places.empty()) std::tie(root->places, root->deeds) = std::tie(finding.places, finding.deeds);
  }
  return roots;
}

}  // namespace seamscope
