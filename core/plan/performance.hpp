#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/plan/device.hpp"

namespace seamscope {

/// In milliseconds.
struct Timing {
  double median = 0;
  /// The quartiles, rounded outwards.
  double low = 0;
  double high = 0;
  int samples = 0;

  /// There must be at least one.
  static Timing of(std::vector<double> milliseconds);
};

/// Times `once` at least `fewest` times, and up to 21 while that takes little time.
Timing sampleTimes(int fewest, const std::function<double()>& once);

/// How fast a plan ran, and what bounds it.
struct Performance {
  Timing time;
  /// The least that the launches must move: for each, every buffer that it is given, once.
  std::uint64_t bytes = 0;
  std::size_t launches = 0;
  /// Of the kernel that is launched most. The emulator has none.
  std::optional<Occupancy> occupancy;

  double gigabytesPerSecond() const { return static_cast<double>(bytes) / time.median / 1e6; }
};

/// The plan has at least one launch.
Performance performanceOf(const Plan& plan, const Device& device, const Timing& time);

/// The GB/s, read and written, of plain copies that each move as much as one of those launches does.
double copyBandwidth(Device& device, const Performance& like);

}  // namespace seamscope
