#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/strides.hpp"
#include "core/diagnosis/patterns/undo.hpp"

namespace seamscope::patterns {
namespace {

std::int64_t rowSamplesOf(const Scene& scene) {
  return scene.output.indexOf(0, 1);
}

/// The first that leaves next to nothing, or else the one that leaves least.
std::optional<Strides> bestUndoing(const Scene& scene, const std::function<Undoing(Strides)>& attempt) {
  std::optional<Strides> best;
  double least = 1;
  int fitting = 0;
  for (const Strides strides : likelyStrides(scene.output.layout())) {
    const Undoing undone = attempt(strides);
    const auto [shorter, longer] = std::minmax(strides.output, strides.picture);
    if (!undone.succeeds(0.3 * shareOf(shorter, longer))) continue;
    if (undone.remaining < least / 2) {
      best = strides;
      least = undone.remaining;
    }
    if (least < 0.01 || ++fitting == 8) break;
  }
  return best;
}

Likeness likenessUndone(const Scene& scene, std::span<const Patch> patches, Strides strides) {
  Likeness likeness;
  for (const Patch& patch : patches) {
    const std::int64_t source = strides.sourceOf(patch.row, patch.column, rowSamplesOf(scene), detailLength);
    if (source >= 0) likeness.add(patch.coarse, detailAt(scene.reference, source, coarseSpacing));
  }
  return likeness;
}

/// The picture's next row lies at this distance in the packed output.
std::int64_t lagOf(const Scene& scene, Strides strides) {
  const std::int64_t rows = (strides.picture + strides.output / 2) / strides.output;
  return rows * rowSamplesOf(scene) + strides.picture - rows * strides.output;
}

/// A few patches choose the candidates, and all of them judge those.
std::pair<Strides, Likeness> likest(const std::vector<Strides>& candidates, std::span<const Patch> patches,
                                    const std::function<Likeness(std::span<const Patch>, Strides)>& measure) {
  constexpr std::size_t alwaysJudged = 24;
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const std::span few = patches.first(std::min<std::size_t>(patches.size(), 64));
    ranking.emplace_back(index < alwaysJudged ? -HUGE_VAL : -measure(few, candidates[index]).certainty(),
                         index);
  }
  std::ranges::sort(ranking);
  ranking.resize(std::min(ranking.size(), 2 * alwaysJudged));
  std::pair<Strides, Likeness> best;
  for (const auto& entry : ranking) {
    const Likeness likeness = measure(patches, candidates[entry.second]);
    if (likeness.certainty() > best.second.certainty()) best = {candidates[entry.second], likeness};
  }
  return best;
}

/// An edge filter keeps too little of a row to find it in the reference. But a picture's rows resemble each
/// other, and the sheared output shows at what distance.
std::optional<Strides> stridesByEcho(const Scene& scene, const Traces& traces) {
  if (std::abs(traces.inPlace.mean()) > 0.15) return std::nullopt;
  const std::int64_t row = rowSamplesOf(scene);
  std::vector<Strides> candidates = likelyStrides(scene.output.layout());
  std::erase_if(candidates, [&](Strides strides) {
    const auto [shorter, longer] = std::minmax(strides.output, strides.picture);
    const bool isAligned = longer * sampleBytes(scene.output.layout().type) % 16 == 0;
    return shorter != row || !isAligned || strides.output >= 2 * strides.picture ||
           std::abs(std::remainder(lagOf(scene, strides), row)) < 3 * scene.channels;
  });
  const auto [strides, echo] =
      likest(candidates, traces.patches, [&](std::span<const Patch> patches, Strides each) {
        return echoAt(scene, patches, lagOf(scene, each));
      });
  Likeness below;
  for (const Patch& patch : traces.patches)
    below.add(patch.fine, detailAt(scene.output, patch.index + row, fineSpacing));
  return echo.certainty() > 9 && echo.mean() > std::max(0.15, 0.4 * below.mean()) ? std::optional(strides)
                                                                                  : std::nullopt;
}

}  // namespace

std::optional<Finding> detectMovedRows(const Scene& scene) {
  const std::optional<Strides> found = bestUndoing(scene, [&](Strides strides) {
    return undo(scene, [&](int x, int y, int channel) {
      return scene.reference[strides.sourceOf(y, x * scene.channels + channel, rowSamplesOf(scene))];
    });
  });
  return found ? std::optional(strideFinding(scene, *found, Slip::InWritingOrPointwise)) : std::nullopt;
}

Suspect suspectMisreadRows(const Scene& scene, const Traces& traces) {
  if (const std::optional<FilterModel>& filter = traces.filter) {
    const Samples input(scene.evidence.input);
    const auto found = bestUndoing(scene, [&](Strides strides) {
      const auto filtered = [&](int x, int y, int channel) {
        return filter->apply([&](int dx, int dy) {
          return input[strides.sourceOf(y + dy, (x + dx) * scene.channels + channel, rowSamplesOf(scene))];
        });
      };
      return undo(scene, filtered, filter->slack);
    });
    if (found) return {Suspect::reproduced, strideFinding(scene, *found, Slip::InReading)};
  }
  if (traces.patches.empty() || traces.inPlace.mean() > 0.7) return {};
  const auto [likeliest, likeness] = likest(
      likelyStrides(scene.output.layout()), traces.patches,
      [&](std::span<const Patch> patches, Strides each) { return likenessUndone(scene, patches, each); });
  // Rows of several times the length are a part of what misread channels do.
  const auto [shorter, longer] = std::minmax(likeliest.output, likeliest.picture);
  const double weight = scene.channels > 1 && longer % std::max<std::int64_t>(shorter, 1) == 0 ? 0.3 : 1;
  if (isRestored(likeness, traces.inPlace))
    return {weight * likeness.mean(), strideFinding(scene, likeliest, Slip::InReading)};
  const std::optional<Strides> echoing = stridesByEcho(scene, traces);
  return echoing ? Suspect{Suspect::circumstantial, strideFinding(scene, *echoing, Slip::InReading)}
                 : Suspect();
}

}  // namespace seamscope::patterns
