#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace seamscope::patterns {

/// One value for each column, or for each row; negative for a line that says nothing.
using Profile = std::vector<double>;

/// How a profile repeats.
struct Rhythm {
  int period = 1;
  /// The mean at each phase, from 0 at the lowest to 1 at the highest.
  std::vector<double> levels;
  /// The lowest mean over the highest.
  double floor = 0;

  double levelAt(int place) const { return levels[place % period]; }
  bool isLoud(int place) const { return levelAt(place) >= 0.5; }
  bool isQuiet(int place) const { return levelAt(place) <= 0.12; }
  bool peaksAtEdges() const { return isLoud(0) && isLoud(period - 1) && !isLoud(period / 2); }
};

Rhythm folded(const Profile& profile, int period);

/// The shortest period that explains the profile as well as any does. It must repeat three times.
std::optional<Rhythm> findRhythm(const Profile& profile);

/// From the nearest multiple of `period`: 0 for the lines on both sides of a block's edge.
inline int depthInBlock(int place, int period) {
  return std::min(place % period, period - 1 - place % period);
}

}  // namespace seamscope::patterns
