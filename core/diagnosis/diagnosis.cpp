#include "core/diagnosis/diagnosis.hpp"

#include "core/diagnosis/detectors.hpp"
#include "core/diagnosis/patterns/patterns.hpp"
#include "core/diagnosis/root_causes.hpp"
#include "core/trace/trace.hpp"

namespace seamscope {
namespace {

/// Then the trace disproves a shear. A transposed picture steps by rows too, but only a square one.
bool stepsByRows(const Evidence& evidence) {
  const Image& output = evidence.comparison.output;
  if (!evidence.trace || output.width() == output.height()) return false;
  const std::vector<Walk>& walks = evidence.trace->walks;
  return !walks.empty() &&
         std::ranges::all_of(walks, [](const Walk& walk) { return walk.step == walk.pitch; });
}

/// Two runs of one kernel differ by nothing but a race, or by a seam if their blocks do.
std::vector<Finding> patternsIn(const Evidence& evidence) {
  if (evidence.launchFailure) return {};
  if (!evidence.disagreement) {
    std::vector<Finding> patterns = inferPatterns(evidence);
    if (stepsByRows(evidence))
      std::erase_if(patterns, [](const Finding& finding) {
        return finding.cause == "pitch" || finding.cause == "swapped-size";
      });
    return patterns;
  }
  if (evidence.disagreement->between != Disagreement::Between::Blocks) return {};
  std::vector<Finding> seams = inferPatterns(evidence);
  std::erase_if(seams, [](const Finding& finding) { return finding.cause != "block-seam"; });
  return seams;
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
