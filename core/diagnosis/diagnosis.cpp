#include "core/diagnosis/diagnosis.hpp"

#include "core/diagnosis/detectors.hpp"

namespace seamscope {

Diagnosis diagnose(const Evidence& evidence) {
  Diagnosis diagnosis;
  for (const auto detect : detectors) {
    if (auto finding = detect(evidence)) diagnosis.findings.push_back(std::move(*finding));
  }
  if (!diagnosis.findings.empty()) {
    diagnosis.verdict = Verdict::Defect;
  } else if (evidence.difference.rounding.count > 0) {
    diagnosis.verdict = Verdict::Rounding;
  }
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
