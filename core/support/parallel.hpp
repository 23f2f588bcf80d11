#pragma once

#include <cstdint>
#include <functional>

namespace seamscope {

/// Calls `work(begin, end)` on all cores, for pieces of [0, count) of at most `grain` items.
/// An exception from one piece stops the others and is rethrown here.
void parallelFor(std::int64_t count, std::int64_t grain,
                 const std::function<void(std::int64_t, std::int64_t)>& work);

/// The same over an image's rows, in bands small enough for temporaries to stay in the cache.
void parallelRows(int width, int height, const std::function<void(int, int)>& work);

}  // namespace seamscope
