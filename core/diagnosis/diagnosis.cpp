#include "core/diagnosis/diagnosis.hpp"

#include "core/diagnosis/detectors.hpp"
#include "core/diagnosis/patterns/patterns.hpp"
#include "core/diagnosis/root_causes.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

/// A transposed picture steps by rows too, but only a square one.
bool stepsByRows(const Evidence& evidence) {
  const Image& output = evidence.comparison.output;
  const std::vector<Walk>& walks = evidence.trace->walks;
  return output.width() != output.height() && !walks.empty() &&
         std::ranges::all_of(walks, [](const Walk& walk) { return walk.step == walk.pitch; });
}

/// What a picture suggests gives way to what the tracer saw. Two runs of one kernel can show only a seam.
bool isRuledOut(const Finding& pattern, const Evidence& evidence) {
  if (evidence.disagreement) return pattern.cause != "block-seam";
  if (!evidence.trace) return false;
  if (pattern.cause.ends_with("-race")) return evidence.trace->gaps.empty();
  return (pattern.cause == "pitch" || pattern.cause == "swapped-size") && stepsByRows(evidence);
}

std::vector<Finding> patternsIn(const Evidence& evidence) {
  if (evidence.disagreement && evidence.disagreement->between != Disagreement::Between::Blocks) return {};
  std::vector<Finding> patterns = inferPatterns(evidence);
  std::erase_if(patterns, [&](const Finding& pattern) { return isRuledOut(pattern, evidence); });
  return patterns;
}

/// What the picture shows of a race that the trace has proven.
void addStripes(Finding& race, const Evidence& evidence) {
  if (evidence.launchFailure) return;
  if (evidence.difference.defective() == 0) {
    race.consequences.emplace_back(
        "This run's picture happens to be right. Another GPU, block size or run may differ.");
    return;
  }
  if (!race.period.x && !race.period.y) race.period = periodOfErrors(evidence);
}

}  // namespace

Diagnosis diagnose(const Evidence& evidence) {
  std::vector<Finding> findings;
  for (const auto detect : detectors) {
    if (auto finding = detect(evidence)) findings.push_back(std::move(*finding));
  }
  std::vector<Finding> patterns = patternsIn(evidence);
  if (auto rest = patterns.empty() ? detectUnexplained(evidence) : std::nullopt)
    patterns.push_back(std::move(*rest));
  std::ranges::move(patterns, std::back_inserter(findings));

  Diagnosis diagnosis{verdictAtSight(evidence), rootCauses(std::move(findings), evidence)};
  if (diagnosis.findings.empty()) return diagnosis;
  diagnosis.verdict = Verdict::Defect;
  if (Finding& root = diagnosis.findings[0];
      root.proven && (root.cause.ends_with("-race") || root.cause == "divergent-barrier"))
    addStripes(root, evidence);
  return diagnosis;
}

Verdict verdictAtSight(const Evidence& evidence) {
  if (evidence.launchFailure || !evidence.strayWrites.empty() || evidence.difference.defective() > 0)
    return Verdict::Defect;
  return evidence.difference.rounding.count > 0 ? Verdict::Rounding : Verdict::Match;
}

std::string_view nameOf(Verdict verdict) {
  return verdict == Verdict::Match ? "match" : verdict == Verdict::Rounding ? "rounding" : "defect";
}

}  // namespace seamscope
