#include <fmt/format.h>

#include "core/diagnosis/patterns/arrangements.hpp"
#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/undo.hpp"

namespace seamscope::patterns {
namespace {

/// Samples that an arrangement says nothing about must not void the rest of their pixel.
Undoing undoSamples(const Scene& scene, const Prediction& predict, double slack = 0) {
  return undo(
      scene,
      [&](int x, int y, int channel) {
        const double predicted = predict(x, y, channel);
        if (!std::isnan(predicted)) return predicted;
        const bool othersKnown = !std::isnan(predict(x, y, (channel + 1) % scene.channels)) &&
                                 !std::isnan(predict(x, y, (channel + 2) % scene.channels));
        return othersKnown ? scene.output.at(x, y, channel) : unknown;
      },
      slack);
}

std::optional<Finding> reorderedChannels(const Scene& scene) {
  std::vector<int> sources;
  std::string order;
  for (int channel = 0; channel < scene.channels; ++channel) {
    const auto agreement = [&](int source) {
      return (source == channel ? 0.01 : 0) + shareThat(scene.wrong, [&](Pixel pixel) {
               return std::abs(scene.output.at(pixel.x, pixel.y, channel) -
                               scene.reference.at(pixel.x, pixel.y, source)) <= scene.tolerance;
             });
    };
    int best = 0;
    for (int source = 1; source < scene.channels; ++source)
      best = agreement(source) > agreement(best) ? source : best;
    sources.push_back(best);
    order += "RGBA"[best];
  }
  if (!undo(scene, [&](int x, int y, int channel) {
         return scene.reference.at(x, y, sources[channel]);
       }).succeeds())
    return std::nullopt;
  return Finding{"channel-layout", false,
                 fmt::format("The output holds the reference's channels in the order {}, not {}.", order,
                             std::string_view("RGBA", scene.channels)),
                 order.starts_with("BGR")
                     ? "Exchange red and blue on one side. OpenCV keeps BGR, and most other code RGB."
                     : "Store each channel at the offset from which it was loaded."};
}

/// A tap one sample on, not one pixel, leaks each channel into those beside it. Then the reference's
/// neighbouring samples predict the output, beyond what the sample itself does.
bool channelsLeak(const Scene& scene) {
  cv::Mat terms;
  cv::Mat values;
  for (const Pixel pixel : scene.wrong) {
    const std::int64_t green = scene.reference.indexOf(pixel.x, pixel.y, 1);
    const double own = scene.reference[green];
    const cv::Matx14d row(1, own, own * own, scene.reference[green - 1] + scene.reference[green + 1]);
    if (!std::isfinite(row(2) + row(3) + scene.output[green])) continue;
    terms.push_back(cv::Mat(row));
    values.push_back(scene.output[green]);
  }
  if (terms.rows < 200) return false;
  cv::Mat weights;
  const auto residue = [&](const cv::Mat& used) {
    cv::solve(used, values, weights, cv::DECOMP_SVD);
    std::vector<double> misses = cv::Mat(cv::abs(used * weights - values));
    std::ranges::nth_element(misses, misses.begin() + std::ssize(misses) / 2);
    return misses[misses.size() / 2];
  };
  const double without = residue(terms.colRange(0, 3));
  const double with = residue(terms);
  return with < 0.87 * without && std::abs(weights.at<double>(3)) > 0.1;
}

Finding mixedChannelsFinding(const Scene& scene) {
  return {
      "channel-layout", false,
      "The channels leak into each other: the filter takes the next sample for the next pixel.",
      fmt::format("A neighbour is {0} samples away: index as ((y + dy) * width + x + dx) * {0} + channel.",
                  scene.channels)};
}

/// The filter took the samples for a grey or planar image, or the pixels for another size.
bool filterMixedChannels(const Scene& scene, const FilterModel& filter) {
  const Samples input(scene.evidence.input);
  for (const int step : {1, 3, 4}) {
    for (const int row : {scene.width * step, scene.width * scene.channels}) {
      const auto filtered = [&](int x, int y, int channel) {
        return filter.apply(
            [&](int dx, int dy) { return input[input.indexOf(x, y, channel) + dy * row + dx * step]; });
      };
      if (step != scene.channels && undo(scene, filtered, filter.slack).succeeds(0.15)) return true;
    }
  }
  return false;
}

bool filterRanOn(const Arrangement& arrangement, const Scene& scene, const FilterModel& filter) {
  const Samples input(scene.evidence.input);
  const auto filtered = [&](int x, int y, int channel) {
    return filter.apply([&](int dx, int dy) {
      const std::int64_t index = input.indexOf(x + dx, y + dy, channel);
      return index < 0 ? unknown : input[arrangement.sourceOf(index)];
    });
  };
  return undoSamples(scene, filtered, filter.slack).succeeds(0.15);
}

}  // namespace

std::optional<Finding> detectMovedChannels(const Scene& scene) {
  if (scene.channels == 1) return std::nullopt;
  if (auto finding = reorderedChannels(scene)) return finding;
  for (const Arrangement& arrangement : arrangementsOf(scene.output.layout())) {
    const auto moved = [&](int x, int y, int channel) {
      return scene.reference[arrangement.sourceOf(scene.output.indexOf(x, y, channel))];
    };
    if (undoSamples(scene, moved).succeeds(0.15)) return arrangement.finding();
  }
  return std::nullopt;
}

Suspect suspectMisreadChannels(const Scene& scene, const Traces& traces) {
  if (scene.channels == 1) return {};
  if (traces.filter && filterMixedChannels(scene, *traces.filter))
    return {Suspect::reproduced, mixedChannelsFinding(scene)};
  Suspect best;
  for (const Arrangement& arrangement : arrangementsOf(scene.output.layout())) {
    if (traces.filter && filterRanOn(arrangement, scene, *traces.filter))
      return {Suspect::reproduced, arrangement.finding()};
    if (traces.inPlace.mean() > 0.7) continue;
    const Likeness likeness = likenessTo(scene, traces.patches, [&](int x, int y, int channel) {
      return scene.reference[arrangement.sourceOf(scene.output.indexOf(x, y, channel))];
    });
    if (isRestored(likeness, traces.inPlace)) best.consider(likeness.mean(), arrangement.finding());
  }
  if (!traces.filter && scene.wrongCount > scene.rightCount && traces.inPlace.certainty() > 5 &&
      channelsLeak(scene))
    best.consider(Suspect::circumstantial, mixedChannelsFinding(scene));
  return best;
}

}  // namespace seamscope::patterns
