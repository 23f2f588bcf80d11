#pragma once

#include <opencv2/core.hpp>

#include "tests/bench/tuned/rig.hpp"

namespace seamscope::test {

inline constexpr int benchWidth = 7680;
inline constexpr int benchHeight = 4320;

struct Case {
  std::string filter;
  std::vector<std::string> settings;
  PixelType type = PixelType::U8;
  int channels = 1;

  std::string name() const;
  Layout layout(int width = benchWidth, int height = benchHeight) const {
    return {width, height, channels, type};
  }
};

/// The CPU takes far longer over a whole image than all the launches do.
enum class Checked { Whole, Corners };

struct PeerTime {
  /// NaN where NPP has no such filter.
  double microseconds = NAN;
  bool agrees = true;
};

/// One filter on a rig's image.
class Trial {
 public:
  Trial(Rig& rig, const Case& which, Checked checked = Checked::Whole);

  /// Throws an Error if the result is wrong.
  double time(const char* variant = "tuned");
  /// After time(). NPP truncates some results, so it may be a level further off.
  PeerTime timePeer();
  void launchOnce();

 private:
  /// A part of the image that is filtered on the CPU, and the part of that which no cut can have changed.
  struct Area {
    cv::Rect read;
    cv::Rect compared;
    Reference reference;
  };

  Image inputOf(const Area& area) const;
  /// Infinite for a result that is not finite.
  double errorOf(const Area& area, const DeviceImage& output, const Image& expected) const;

  Rig& rig_;
  std::string name_;
  const Filter& filter_;
  FilterCall call_;
  std::vector<Area> areas_;
};

}  // namespace seamscope::test
