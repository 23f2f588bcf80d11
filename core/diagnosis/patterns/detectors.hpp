#pragma once

#include "core/diagnosis/patterns/filter_model.hpp"
#include "core/diagnosis/patterns/likeness.hpp"

namespace seamscope::patterns {

// These need a scene with wrong pixels.

/// With `flawless`, only a line that explains every probe.
std::optional<Finding> detectGain(const Scene& scene, bool flawless);
std::optional<Finding> detectOverflow(const Scene& scene);
std::optional<Finding> detectNonFinite(const Scene& scene);
std::optional<Finding> detectBorder(const Scene& scene);
std::optional<Finding> detectPartialBlocks(const Scene& scene);
std::optional<Finding> detectSeam(const Scene& scene);
/// In a scene whose errors are the differences within rounding.
std::optional<Finding> detectFaintSeam(const Scene& scene);
std::optional<Finding> detectRace(const Scene& scene);
std::optional<Finding> detectShift(const Scene& scene);

// The output holds the reference's very values, in other places.
std::optional<Finding> detectMovedChannels(const Scene& scene);
std::optional<Finding> detectTransposition(const Scene& scene);
std::optional<Finding> detectMovedRows(const Scene& scene);

/// What shows that a filter ran on misplaced input.
struct Traces {
  std::vector<Patch> patches;
  Likeness inPlace;
  std::optional<FilterModel> filter;
};

/// Misplacements resemble each other, so the one with the strongest support is named.
struct Suspect {
  /// Support is a likeness, or one of these.
  static constexpr double reproduced = 2;
  static constexpr double circumstantial = 0.01;

  double support = 0;
  std::optional<Finding> finding;

  void consider(double rivalSupport, const Finding& rival) {
    if (rivalSupport > support) *this = {rivalSupport, rival};
  }
};

Suspect suspectMisreadSize(const Scene& scene, const Traces& traces);
Suspect suspectMisreadRows(const Scene& scene, const Traces& traces);
Suspect suspectMisreadChannels(const Scene& scene, const Traces& traces);

// From where the writing ended; these need no wrong pixel.
std::optional<Finding> detectUncountedChannels(const Scene& scene);
std::optional<Finding> detectSwappedCoverage(const Scene& scene);

}  // namespace seamscope::patterns
