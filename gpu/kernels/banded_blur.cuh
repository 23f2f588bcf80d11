#pragma once

#include "gpu/kernels/tensor_cores.cuh"

// The skeleton for separable weights on bytes. Both passes are products with a banded matrix, and the first
// one's results stay in the registers from which the second takes its factor.
namespace seamscope::KERNEL_BUILD {

#if PTX_LEVEL >= 750

/// A byte is taken as a half's lowest bits, which divides it by 2^24. The two passes' weights make up for it.
constexpr float scaleAlong = 1 << 15, scaleDown = 1 << 9;

/// A warp's 32 samples of 16 rows as halves: by the half of the samples, and the product that they will
/// enter.
struct RowSums {
  Words<2> at[2][2];
};

/// `partOf(step)` gives the weights for each 16 samples of the window. `rows` is at this lane's first word.
template <int fixedSteps, typename PartOf>
__device__ RowSums sumAlongRows(Cursor<u8, int> rows, int steps, PartOf partOf, float offset) {
  float sums[2][2][4] = {};  // by the half of the samples, and of the rows
  const auto halvesAt = [=](int step, int lower) {
    const unsigned word = *reinterpret_cast<const unsigned*>(rows.at + lower * rows.pitch + 16 * step);
    return Words<2>{{__byte_perm(word, 0, 0x4140), __byte_perm(word, 0, 0x4342)}};
  };
  Words<2> samples[2] = {halvesAt(0, 0), halvesAt(0, 1)};
#pragma unroll(fixedSteps > 0 ? fixedSteps : 1)
  for (int step = 0; step < (fixedSteps > 0 ? fixedSteps : steps); ++step) {
    const Words<4> part = partOf(step);
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      multiplyHalves(sums[0][lower], part, samples[lower]);
      samples[lower] = halvesAt(step + 1, lower);
      multiplyHalves(sums[1][lower], part, samples[lower]);
    }
  }
  RowSums result;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int half = i / 4, product = i / 2 % 2, lower = i % 2;
    const float* two = sums[half][lower] + 2 * product;
    result.at[half][product].at[lower] =
        packedHalves(two[0] - offset / scaleDown, two[1] - offset / scaleDown);
  }
  return result;
}

/// With `fixedSteps`, the radius is at most 8, and a column's window spans two groups of 16 rows; without, it
/// spans three. What is read outside the window meets a weight of 0.
template <int fixedSteps, typename Finish>
__device__ void multiplyBothWays(const SharedTile<u8>& tile, Pitched<u8> out, int radius, RowWindow window,
                                 Bands bands, float offset, Finish finish) {
  // Volatile, or the compiler keeps every weight, spills some, and copies the others into place for each use.
  const auto read = [=](int band, int step) {
    const int aside = band == 0 ? 2 : 8;
    const volatile unsigned* words =
        bands.downFrom(16 * step + (band == 0 ? RowWindow::lanePlace() : 2 * laneColumn() - laneRow()), band)
            .at;
    return Words<4>{{words[0], words[-aside], words[aside], words[0]}};
  };
  constexpr int heldSteps = fixedSteps == 2 ? 2 : 0;  // as the registers allow
  Words<4> held[2][2];
#pragma unroll
  for (int i = 0; i < 2 * heldSteps; ++i) held[i / 2][i % 2] = read(i / 2, i % 2);
  const auto partOf = [&](int band, int step) { return heldSteps > 0 ? held[band][step] : read(band, step); };

  forWarpsColumns(tile, [&](int sample, int top, int end) {
    Cursor<u8, int> rows{&tile(sample - window.lead + 4 * laneColumn(), top - radius + laneRow()),
                         8 * tile.plane().pitch};
    const auto nextRows = [&] {
      const RowSums sums = sumAlongRows<fixedSteps>(
          rows, divideUp(window.width, 16), [&](int step) { return partOf(0, step); }, offset);
      rows.at += 2 * rows.pitch;
      return sums;
    };
    constexpr int above = fixedSteps > 0 ? 1 : 2;
    RowSums kept[above];
#pragma unroll
    for (RowSums& group : kept) group = nextRows();
    WarpResults results(tile, out, sample, top);
#pragma unroll 1
    for (int y = top; y < end; y += 16) {
      float sums[2][2][4] = {};
      const auto addGroup = [&](int step, const RowSums& group) {
        const Words<4> part = partOf(1, step);
#pragma unroll
        for (int i = 0; i < 4; ++i) multiplyHalves(sums[i / 2][i % 2], part, group.at[i / 2][i % 2]);
      };
#pragma unroll
      for (int step = 0; step < above; ++step) addGroup(step, kept[step]);
      kept[0] = kept[above - 1];
      kept[above - 1] = nextRows();
      addGroup(above, kept[above - 1]);
      results.add(0, sums[0], finish);
      results.add(1, sums[1], finish);
    }
  });
}

/// Loads the tile, and stores `finish(weighted sum, self)`, rounded and clamped. The block needs a whole
/// warp. `weightOf(tap)` is at most 1. The weights and the rows' sums are rounded to 11 bits. With `allOnes`
/// they are taken about the middle of their range, which keeps them exact up to a radius of 7.
template <bool allOnes, typename WeightOf, typename Finish>
__device__ void blurBytes(const SharedTile<u8>& tile, Pitched<u8> out, Border border, int radius,
                          WeightOf weightOf, Finish finish) {
  const RowWindow window(radius * tile.channels());
  const int steps = window.width <= 48 ? divideUp(window.width, 16) : max(divideUp(window.width, 16), 5);
  const Bands bands(tile.end(), 16 * steps);
  bands.forEachPlace(2, [&](int place, int band) {
    const bool along = band == 0;
    const float weight =
        weightAt(along ? place - window.unused : place, radius, along ? tile.channels() : 1, weightOf);
    bands.set(place, band, static_cast<u16>(packedHalves(weight * (along ? scaleAlong : scaleDown), 0)));
  });
  if (!tile.load(border)) return;
  const float side = static_cast<float>(2 * radius + 1), offset = allOnes ? 128 * side : 0;
  const auto restored = [=](float sum, float self) {
    return finish(allOnes ? sum + offset * side : sum, self);
  };
  if (!allOnes && radius > 8) return multiplyBothWays<0>(tile, out, radius, window, bands, offset, restored);
  if (steps == 2) return multiplyBothWays<2>(tile, out, radius, window, bands, offset, restored);
  if (steps == 3) return multiplyBothWays<3>(tile, out, radius, window, bands, offset, restored);
  multiplyBothWays<5>(tile, out, radius, window, bands, offset, restored);
}

#else

constexpr int longestReach = 15 * 4;

/// With no tensor cores, a thread takes a piece of a row: down the columns, and then along it.
template <bool allOnes, typename WeightOf, typename Finish>
__device__ void blurBytes(const SharedTile<u8>& tile, Pitched<u8> out, Border border, int radius,
                          WeightOf weightOf, Finish finish) {
  if (!tile.load(border)) return;
  const int reach = radius * tile.channels();
  forEachPiece(tile, [&](int sample, int y, int count) {
    float columns[pieceLength + 2 * longestReach] = {}, sums[pieceLength] = {};
    for (int tap = 0; tap <= 2 * radius; ++tap)
      addWeighted(columns, &tile(sample - reach, y - radius + tap), weightOf(tap), count + 2 * reach);
    for (int tap = 0; tap <= 2 * radius; ++tap)
      addWeighted(sums, columns + tap * tile.channels(), weightOf(tap), count);
    storePiece(tile, out, sample, y, sums, count, finish);
  });
}

#endif

}  // namespace seamscope::KERNEL_BUILD
