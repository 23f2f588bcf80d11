#pragma once

#include "core/compare/pixel_error.hpp"

namespace seamscope {

/// Over finite samples; all 0 when there is none.
struct ValueStatistics {
  std::uint64_t samples = 0;
  double lowest = 0;
  double highest = 0;
  double mean = 0;
};

/// `allChannels` leaves alpha out. `skipped` is optional: one byte a pixel, not 0 where it does not count.
ValueStatistics valuesIn(const Image& image, const Region& region, int channel, const Image& skipped = {});

}  // namespace seamscope
