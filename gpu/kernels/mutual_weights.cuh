#pragma once

#include "gpu/kernels/sliding.cuh"

// The bilateral filter's loop for small windows of bytes. Two pixels give each other the same weight, so it
// is found once for both. A lane takes a run of pixels down a column, weighs it against the columns to its
// right, and hands their lanes what is due to them. Where this is left out, the sliding loop serves.
namespace seamscope::KERNEL_BUILD {

#if PTX_LEVEL > 0

/// A pixel's weights so far, and the weighted steps to its taps.
template <int channels>
struct Pull {
  float weights;
  float steps[channels];
};

/// Weighs the run `self`, which has its halo, against the column that is `dx` to its right, at `column`.
template <bool ownColumn, int radius, int length, int channels>
__device__ void weighColumns(const float (&self)[length + 2 * radius][channels], Cursor<u8, int> column,
                             int dx, float spaceScale, float rangeScale, Pull<channels> (&pulls)[length]) {
  const auto inRun = [](int row) { return row >= 0 && row < length; };
#pragma unroll
  for (int row = -radius; row < length + radius; ++row) {
    const u8* pixel = column.next();
    Pull<channels> due = {};
#pragma unroll
    for (int dy = ownColumn ? 1 : -radius; dy <= radius; ++dy) {
      const int own = row - dy;
      if (!inRun(row) && !inRun(own)) continue;
      float step[channels], exponent = -static_cast<float>(dx * dx + dy * dy) * (spaceScale * spaceScale);
#pragma unroll
      for (int c = 0; c < channels; ++c) {
        step[c] = (ownColumn ? self[row + radius][c] : static_cast<float>(pixel[c]) * rangeScale) -
                  self[own + radius][c];
        exponent -= step[c] * step[c];
      }
      const float weight = quickExp2(exponent);
      const auto add = [&](Pull<channels>& pull, float signedWeight) {
        pull.weights += weight;
#pragma unroll
        for (int c = 0; c < channels; ++c) pull.steps[c] += signedWeight * step[c];
      };
      if (inRun(own)) add(pulls[own], weight);
      if (inRun(row)) add(ownColumn ? pulls[row] : due, -weight);
    }
    if (ownColumn || !inRun(row)) continue;
    pulls[row].weights += __shfl_up_sync(~0U, due.weights, dx);
#pragma unroll
    for (int c = 0; c < channels; ++c) pulls[row].steps[c] += __shfl_up_sync(~0U, due.steps[c], dx);
  }
}

/// The block needs a whole warp. The first `radius` lanes of each only hand on, so warps overlap by as many
/// columns, and each run of rows starts as far left of the patch.
template <int radius, int channels>
__device__ void weighMutually(const SharedTile<u8>& tile, Pitched<u8> out, float spaceScale,
                              float rangeScale) {
  constexpr int length = channels == 1 ? 8 : 4, stride = 32 - radius;  // as the registers allow
  const int columns = tile.samples() / channels + radius, all = columns * divideUp(tile.rows(), length);
  const int warps = threadsInBlock() / 32, lane = rankInBlock() & 31;
  if (rankInBlock() / 32 == warps) return;
#pragma unroll 1
  for (int first = stride * __shfl_sync(~0U, rankInBlock() / 32, 0); first + radius < all;
       first += stride * warps) {
    const int place = min(first + lane, all - 1), run = smallQuotient(place, columns);
    const int sample = (place - run * columns - radius) * channels, top = run * length;
    const auto columnAt = [&](int dx) { return tile.plane().downFrom(sample + dx * channels, top - radius); };
    float self[length + 2 * radius][channels];
    auto from = columnAt(0);
#pragma unroll
    for (auto& colour : self) {
      const u8* pixel = from.next();
#pragma unroll
      for (int c = 0; c < channels; ++c) colour[c] = static_cast<float>(pixel[c]) * rangeScale;
    }
    Pull<channels> pulls[length];
#pragma unroll
    for (auto& pull : pulls) pull = {1, {}};
    weighColumns<true, radius, length>(self, columnAt(0), 0, spaceScale, rangeScale, pulls);
#pragma unroll 1
    for (int dx = 1; dx <= radius; ++dx)
      weighColumns<false, radius, length>(self, columnAt(dx), dx, spaceScale, rangeScale, pulls);

    if (lane < radius || sample < 0 || first + lane >= all) continue;
    auto to = tile.patchOf(out).downFrom(sample, top);
    const float unscale = quickQuotient(1, rangeScale);
#pragma unroll
    for (int i = 0; i < length; ++i) {
      u8* result = to.next();
#pragma unroll
      for (int c = 0; c < channels; ++c) {
        const float mean = self[i + radius][c] + quickQuotient(pulls[i].steps[c], pulls[i].weights);
        if (i < tile.rows() - top) result[c] = quickRounded<u8>(mean * unscale);
      }
    }
  }
}

#endif

/// Filters the patch, or returns false if this loop does not suit it.
template <int channels, typename T>
__device__ bool weighedMutually([[maybe_unused]] const SharedTile<T>& tile, [[maybe_unused]] Pitched<T> out,
                                [[maybe_unused]] int radius, [[maybe_unused]] float spaceScale,
                                [[maybe_unused]] float rangeScale) {
#if PTX_LEVEL > 0
  if constexpr (sizeof(T) == 1 && channels < 4) {
    if (threadsInBlock() < 32) return false;
    if (radius == 1) weighMutually<1, channels>(tile, out, spaceScale, rangeScale);
    if (radius == 2) weighMutually<2, channels>(tile, out, spaceScale, rangeScale);
    if (radius == 3) weighMutually<3, channels>(tile, out, spaceScale, rangeScale);
    return radius <= 3;
  }
#endif
  return false;
}

}  // namespace seamscope::KERNEL_BUILD
