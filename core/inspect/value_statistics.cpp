#include "core/inspect/value_statistics.hpp"

#include <cmath>

namespace seamscope {

ValueStatistics valuesIn(const Image& image, const Region& region, int channel, const Image& skipped) {
  const int first = channel == allChannels ? 0 : channel;
  const int end = channel == allChannels ? std::min(image.channels(), 3) : channel + 1;
  ValueStatistics values{.lowest = HUGE_VAL, .highest = -HUGE_VAL};
  double sum = 0;
  visitType(image.type(), [&]<typename Sample>(Sample) {
    for (int y = region.y; y < region.endY(); ++y) {
      for (int x = region.x; x < region.endX(); ++x) {
        if (!skipped.empty() && skipped.row<std::uint8_t>(y)[x] != 0) continue;
        const Sample* pixel = image.row<Sample>(y) + static_cast<std::size_t>(x) * image.channels();
        for (int each = first; each < end; ++each) {
          const double value = pixel[each];
          if (!std::isfinite(value)) continue;
          ++values.samples;
          sum += value;
          values.lowest = std::min(values.lowest, value);
          values.highest = std::max(values.highest, value);
        }
      }
    }
  });
  if (values.samples == 0) return {};
  values.mean = sum / static_cast<double>(values.samples);
  return values;
}

}  // namespace seamscope
