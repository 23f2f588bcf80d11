#include <fmt/core.h>

#include "core/diagnosis/patterns/detectors.hpp"
#include "core/diagnosis/patterns/strides.hpp"
#include "core/diagnosis/patterns/undo.hpp"
#include "core/support/text.hpp"

namespace seamscope::patterns {
namespace {

/// The ways to exchange x and y: in place, or by storing or loading column by column.
enum class Turn { InPlace, Stored, Loaded };
constexpr std::array turns{Turn::InPlace, Turn::Stored, Turn::Loaded};

double turned(const Samples& picture, Turn turn, int x, int y, int channel) {
  const auto [width, height, channels, type] = picture.layout();
  if (turn == Turn::InPlace) return picture.at(y, x, channel);
  if (turn == Turn::Loaded) return picture[(std::int64_t{x} * height + y) * channels + channel];
  const std::int64_t place = std::int64_t{y} * width + x;
  return picture.at(static_cast<int>(place / height), static_cast<int>(place % height), channel);
}

Finding transposedFinding(const Scene& scene) {
  return swappedSizeFinding(scene, "The output is transposed: it holds the picture's columns as rows.");
}

Finding rowsOfHeightFinding(const Scene& scene) {
  return swappedSizeFinding(
      scene, fmt::format("Each pixel is in its place, but the filter took its neighbours from rows {} long.",
                         counted(scene.height, "pixel")));
}

/// The filter's own taps, where memory is taken to hold rows of `height`.
bool filterRanOnRowsOfHeight(const Scene& scene, const FilterModel& filter) {
  const Samples input(scene.evidence.input);
  for (const bool transposed : {false, true}) {
    const auto filtered = [&](int x, int y, int channel) {
      const std::int64_t place = std::int64_t{y} * scene.width + x;
      return filter.apply([&](int dx, int dy) {
        if (transposed) std::swap(dx, dy);
        const std::int64_t along = place % scene.height + dx;
        return along < 0 || along >= scene.height
                   ? unknown
                   : input[(place + dy * scene.height + dx) * scene.channels + channel];
      });
    };
    if (undo(scene, filtered, filter.slack).succeeds(0.3)) return true;
  }
  return false;
}

bool filterRanOnTurnedInput(const Scene& scene, const FilterModel& filter) {
  const Samples input(scene.evidence.input);
  return std::ranges::any_of(turns, [&](Turn turn) {
    const auto filtered = [&](int x, int y, int channel) {
      return filter.apply([&](int dx, int dy) { return turned(input, turn, x + dx, y + dy, channel); });
    };
    return undo(scene, filtered, filter.slack).succeeds(0.2);
  });
}

/// Neighbouring rows of a filter's output share taps, and so resemble each other; or for a difference of the
/// rows above and below, those two apart oppose each other.
bool echoesAtHeight(const Scene& scene, std::span<const Patch> patches) {
  const std::int64_t row = std::int64_t{scene.height} * scene.channels;
  for (const auto& [rows, sign] :
       {std::pair(1, 1.0), std::pair(2, -1.0), std::pair(1, -1.0), std::pair(2, 1.0)}) {
    const Likeness echo = echoAt(scene, patches, rows * row, sign);
    const auto beside = [&, lag = rows * row, way = sign](int pixels) {
      return echoAt(scene, patches, lag + pixels * scene.channels, way).mean();
    };
    if (echo.certainty() > 7 && echo.mean() > 0.06 &&
        echo.mean() > 1.2 * std::max({beside(-3), beside(-1), beside(1), beside(3)}))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Finding> detectTransposition(const Scene& scene) {
  for (const Turn turn : turns) {
    const auto moved = [&](int x, int y, int channel) {
      return turned(scene.reference, turn, x, y, channel);
    };
    if (undo(scene, moved).succeeds(0.1)) return transposedFinding(scene);
  }
  return std::nullopt;
}

Suspect suspectMisreadSize(const Scene& scene, const Traces& traces) {
  if (traces.filter && filterRanOnRowsOfHeight(scene, *traces.filter))
    return {Suspect::reproduced, rowsOfHeightFinding(scene)};
  if (traces.filter && filterRanOnTurnedInput(scene, *traces.filter))
    return {Suspect::reproduced, transposedFinding(scene)};
  Suspect best;
  for (const Turn turn : turns) {
    const Likeness likeness = likenessTo(scene, traces.patches, [&](int x, int y, int channel) {
      return turned(scene.reference, turn, x, y, channel);
    });
    if (isRestored(likeness, traces.inPlace)) best.consider(likeness.mean(), transposedFinding(scene));
  }
  if (!best.finding && !traces.filter && scene.width != scene.height &&
      echoesAtHeight(scene, traces.patches)) {
    const std::string seen =
        fmt::format("The output falls into rows {} long.", counted(scene.height, "pixel"));
    best.consider(Suspect::circumstantial, traces.inPlace.certainty() > 5 ? rowsOfHeightFinding(scene)
                                                                          : swappedSizeFinding(scene, seen));
  }
  return best;
}

std::optional<Finding> detectSwappedCoverage(const Scene& scene) {
  const Comparison& comparison = scene.evidence.comparison;
  const PixelSet& unwritten = scene.evidence.difference.unwritten;
  if (unwritten.count == 0 || scene.width == scene.height || comparison.judged ||
      scene.rightCount + scene.wrongCount == 0)
    return std::nullopt;
  // Threads of the right grid that take the image for height × width write so many rows of `height`, or so
  // much of each.
  const int side = std::min(scene.width, scene.height);
  const auto isWritten = [&](std::int64_t place) {
    return !comparison.isUnwritten(
        {static_cast<int>(place % scene.width), static_cast<int>(place / scene.width)});
  };
  const auto pixels = static_cast<std::int64_t>(comparison.output.layout().pixels());
  const std::int64_t written = pixels - static_cast<std::int64_t>(unwritten.count);
  const std::int64_t lines = written / side;
  if (side < 16 || written % side != 0 || lines < side || lines >= side + 32 ||
      (written % scene.width == 0 && scene.width > side))
    return std::nullopt;
  for (std::int64_t place = 0; place < pixels; ++place) {
    if (isWritten(place) != (scene.width > side ? place < written : place % scene.height < lines))
      return std::nullopt;
  }
  Finding finding = swappedSizeFinding(
      scene, fmt::format("What was written falls into rows {} long, and {} are left out.",
                         counted(scene.height, "pixel"), counted(unwritten.count, "pixel")));
  finding.example = scene.evidence.difference.placeOfDefect();
  return finding;
}

}  // namespace seamscope::patterns
