#include "core/inspect/worst_pixels.hpp"

#include <mutex>
#include <tuple>
#include <vector>

#include "core/support/parallel.hpp"

namespace seamscope {
namespace {

/// Greater is worse. The coordinates are negated, so that the first in reading order is the greatest.
using Rank = std::tuple<ErrorKind, float, int, int>;

std::optional<Rank> rankOf(PixelError error, Pixel pixel) {
  if (error.kind < ErrorKind::Rounding) return std::nullopt;
  return Rank{error.kind, error.size, -pixel.y, -pixel.x};
}

/// Of the pixels that come after `start`, the one that comes first.
template <typename ComesBefore>
std::optional<Pixel> successor(const Comparison& comparison, std::optional<Rank> start, int channel,
                               ComesBefore before) {
  const Layout& layout = comparison.output.layout();
  const auto offer = [&](std::optional<Rank>& best, const std::optional<Rank>& rank) {
    if (rank && (!start || before(*start, *rank)) && (!best || before(*rank, *best))) best = rank;
  };
  std::optional<Rank> found;
  std::mutex mutex;
  parallelRows(layout.width, layout.height, [&](int top, int bottom) {
    std::optional<Rank> best;
    std::vector<PixelError> errors(layout.width);
    for (int y = top; y < bottom; ++y) {
      errorsOfRow(comparison, y, errors, channel);
      for (int x = 0; x < layout.width; ++x) offer(best, rankOf(errors[x], {x, y}));
    }
    const std::scoped_lock lock(mutex);
    offer(found, best);
  });
  if (!found) return std::nullopt;
  return Pixel{-std::get<3>(*found), -std::get<2>(*found)};
}

}  // namespace

std::optional<Pixel> nextWorstPixel(const Comparison& comparison, std::optional<Pixel> from, int channel) {
  return successor(comparison, from ? rankOf(errorAt(comparison, *from, channel), *from) : std::nullopt,
                   channel, std::greater{});
}

std::optional<Pixel> previousWorstPixel(const Comparison& comparison, Pixel from, int channel) {
  return successor(comparison, rankOf(errorAt(comparison, from, channel), from), channel, std::less{});
}

}  // namespace seamscope
