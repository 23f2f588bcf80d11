#include "core/diagnosis/patterns/patterns.hpp"

#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/stripes.hpp"

namespace seamscope {
namespace {

using namespace patterns;

using Detector = std::optional<Finding> (*)(const Scene&);

std::optional<Finding> detectMisreading(const Scene& scene) {
  Traces traces{patchesOf(scene)};
  traces.inPlace = likenessTo(scene, traces.patches,
                              [&](int x, int y, int channel) { return scene.reference.at(x, y, channel); });
  if (scene.wrongCount * 8 >= scene.rightCount) traces.filter = learnFilter(scene, 3);
  Suspect best;
  for (const auto suspect : {suspectMisreadSize, suspectMisreadRows, suspectMisreadChannels}) {
    if (best.support == Suspect::reproduced) break;
    if (const Suspect rival = suspect(scene, traces); rival.finding)
      best.consider(rival.support, *rival.finding);
  }
  const bool hasSimplerCause = best.finding && best.support < Suspect::reproduced &&
                               (detectOverflow(scene) || detectGain(scene, false));
  return hasSimplerCause ? std::nullopt : best.finding;
}

/// What is tested exactly comes before what is judged by its shape, since a simple picture fits many shapes.
constexpr std::array<Detector, 13> forWrongPixels{
    [](const Scene& scene) { return detectGain(scene, true); },
    detectPartialBlocks,
    detectBorder,
    detectMovedChannels,
    detectTransposition,
    detectShift,
    detectMovedRows,
    detectMisreading,
    detectNonFinite,
    detectRace,
    detectSeam,
    detectOverflow,
    [](const Scene& scene) { return detectGain(scene, false); }};

std::optional<Finding> rootCause(const Scene& scene) {
  for (const Detector detect : {detectUncountedChannels, detectSwappedCoverage}) {
    if (auto finding = detect(scene)) return finding;
  }
  if (scene.wrong.empty()) return std::nullopt;
  for (const Detector detect : forWrongPixels) {
    std::optional<Finding> finding = detect(scene);
    if (finding && !finding->example) finding->example = scene.worst();
    if (finding) return finding;
  }
  return std::nullopt;
}

bool hasWrongValues(const Evidence& evidence) {
  return evidence.difference.wrong.count + evidence.difference.nonFinite.count > 0;
}

bool mayHideFaintSeam(const Evidence& evidence) {
  const std::uint64_t differing = evidence.difference.rounding.count;
  return !evidence.toleranceGiven && differing > 0 &&
         differing < evidence.comparison.judgedRegion().pixels() * 3 / 5;
}

}  // namespace

std::vector<Finding> inferPatterns(const Evidence& evidence) {
  if (evidence.launchFailure || evidence.comparison.output.empty()) return {};
  std::optional<Finding> finding;
  if (evidence.difference.defective() > 0) finding = rootCause(Scene(evidence));
  if (!finding && mayHideFaintSeam(evidence))
    finding = detectFaintSeam(Scene(evidence, evidence.comparison, ErrorKind::Rounding));
  return finding ? std::vector{*finding} : std::vector<Finding>();
}

Period periodOfErrors(const Evidence& evidence) {
  return hasWrongValues(evidence) ? findStripes(Scene(evidence)).period() : Period();
}

std::optional<std::string> describeStripes(const Evidence& evidence) {
  if (!hasWrongValues(evidence)) return std::nullopt;
  const Stripes stripes = findStripes(Scene(evidence));
  return stripes.empty() ? std::nullopt : std::optional(stripes.sentence());
}

bool wantsOtherBlock(const Evidence& evidence) {
  if (evidence.otherBlock || evidence.foreign || evidence.launchFailure) return false;
  if (hasWrongValues(evidence)) return !findStripes(Scene(evidence)).empty();
  return !inferPatterns(evidence).empty() && evidence.difference.defective() == 0;
}

}  // namespace seamscope
