#include "core/support/parallel.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace seamscope {

void parallelFor(std::int64_t count, std::int64_t grain,
                 const std::function<void(std::int64_t, std::int64_t)>& work) {
  using Range = tbb::blocked_range<std::int64_t>;
  tbb::parallel_for(
      Range(0, count, std::max<std::int64_t>(grain, 1)),
      [&](const Range& range) { work(range.begin(), range.end()); }, tbb::simple_partitioner());
}

void parallelRows(int width, int height, const std::function<void(int, int)>& work) {
  constexpr int pixelsPerBand = 1 << 16;
  constexpr int fewestRows = 16;
  parallelFor(
      height, std::max(fewestRows, pixelsPerBand / width),
      [&](std::int64_t top, std::int64_t bottom) { work(static_cast<int>(top), static_cast<int>(bottom)); });
}

}  // namespace seamscope
