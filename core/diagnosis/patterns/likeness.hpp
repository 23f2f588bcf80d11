#pragma once

#include <array>
#include <cmath>

#include "core/diagnosis/patterns/undo.hpp"

// A filter that ran on misplaced input gives values that no undoing restores. But the detail along a row
// still resembles that of the row from which it came, and these measure that.
namespace seamscope::patterns {

inline constexpr int detailLength = 16;

// How many pixels apart the terms of a second difference lie.
inline constexpr int fineSpacing = 1;
/// Past the reach of a small filter.
inline constexpr int coarseSpacing = 4;
/// Also a whole number of turns of 3 or 4 misplaced channels.
inline constexpr int wideSpacing = 12;

/// The second differences of a run of samples, scaled to length 1; all 0 where the run has none.
using Detail = std::array<float, detailLength>;

/// Nothing where the run leaves the image or is not finite. The spacing is fine or coarse.
std::optional<Detail> detailAt(const Samples& samples, std::int64_t first, int spacing);

/// A place in the output that has detail.
struct Patch {
  int row = 0;
  /// In samples.
  int column = 0;
  std::int64_t index = 0;
  Detail fine{};
  Detail coarse{};
  Detail fineOfReference{};
};

/// In random order. None when the output is flat, or mostly right.
std::vector<Patch> patchesOf(const Scene& scene);

/// The mean of correlations, and how sure it is.
class Likeness {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }
  void add(const Detail& first, const std::optional<Detail>& second);
  double mean() const { return count_ > 0 ? sum_ / count_ : 0; }
  /// In standard errors from 0.
  double certainty() const { return shareOf(sum_, std::sqrt(squares_)); }

 private:
  int count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// Of the output to a prediction, at the wide spacing.
Likeness likenessTo(const Scene& scene, std::span<const Patch> patches, const Prediction& predict);

/// Whether undoing brought out a likeness that is neither chance nor there without it.
bool isRestored(const Likeness& undone, const Likeness& inPlace);

/// How much more the output resembles itself `lag` samples on than the reference does, and than it does at
/// the lag that mirrors this one about the pixel below. A filter leaves that where it took its next row to
/// be.
Likeness echoAt(const Scene& scene, std::span<const Patch> patches, std::int64_t lag, double sign = 1);

}  // namespace seamscope::patterns
