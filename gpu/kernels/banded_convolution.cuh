#pragma once

#include "gpu/kernels/tensor_cores.cuh"

// The skeleton for any weights on bytes: one product with a banded matrix for each row of the weights.
namespace seamscope::KERNEL_BUILD {

#if PTX_LEVEL >= 750

/// A weight has `digits` signed bytes, and each row of weights has a band for each digit.
template <int digits, typename Finish>
__device__ void multiplyRows(const SharedTile<u8>& tile, Pitched<u8> out, RowWindow window, int radiusY,
                             Bands bands, Finish finish) {
  forWarpsColumns(tile, [&](int sample, int top, int end) {
    WarpResults results(tile, out, sample, top);
    u8* corner = &tile(sample - window.lead + 4 * laneColumn(), top - radiusY + laneRow());
    const int pitch = tile.plane().pitch;
#pragma unroll 1
    for (int y = top; y < end; y += 16, corner += 16 * pitch) {
      int sums[digits][2][2][4] = {};  // and by half of the samples, and product
      int place = 0;
#pragma unroll 1
      do {
        Cursor<u8, int> rows{corner + place, pitch};
        auto weights = bands.downFrom(RowWindow::lanePlace() + place, 0);
        const auto addRow = [&] {
          const auto* lower = reinterpret_cast<const unsigned*>(rows.at + 8 * pitch);
          const auto* upper = reinterpret_cast<const unsigned*>(rows.next());
          const Words<4> halves[2] = {{{upper[0], lower[0], upper[4], lower[4]}},
                                      {{upper[4], lower[4], upper[8], lower[8]}}};
#pragma unroll
          for (auto& digit : sums) {
            const unsigned* band = weights.next();
            const Words<2> products[2] = {{{band[0], band[16]}}, {{band[-2], band[14]}}};
#pragma unroll
            for (int i = 0; i < 4; ++i) multiplyBytes(digit[i / 2][i % 2], halves[i / 2], products[i % 2]);
          }
        };
        addRow();
#pragma unroll 1
        for (int i = 0; i < radiusY; ++i) {
          addRow();
          addRow();
        }
        place += 32;
      } while (place < window.width);
      if constexpr (digits == 2) {
#pragma unroll
        for (int i = 0; i < 16; ++i)
          sums[0][i / 8][i / 4 % 2][i % 4] += 256 * sums[1][i / 8][i / 4 % 2][i % 4];
      }
      results.add(0, sums[0][0], finish);
      results.add(1, sums[0][1], finish);
    }
  });
}

/// Loads the tile, and stores each weighted sum over `divisor`. The block needs a whole warp. The weights
/// times `scale`, a power of two, are rounded, and must fit in `digits` signed bytes.
__device__ inline void convolveBytes(const SharedTile<u8>& tile, Pitched<u8> out, Border border, int radiusX,
                                     int radiusY, const float* weights, float divisor, float scale,
                                     int digits) {
  const RowWindow window(radiusX * tile.channels());
  const Bands bands(tile.end(), divideUp(window.width, 32) * 32);
  bands.forEachPlace(2 * radiusY + 1, [&](int place, int row) {
    const auto weightOf = [=](int tap) { return weights[row * (2 * radiusX + 1) + tap]; };
    const int weight =
        __float2int_rn(scale * weightAt(place - window.unused, radiusX, tile.channels(), weightOf));
    bands.set(place, digits * row, static_cast<u8>(weight));
    if (digits == 2) bands.set(place, 2 * row + 1, static_cast<u8>((weight + 128) >> 8));
  });
  if (!tile.load(border)) return;
  // With the reciprocal in two parts, a quotient that is halfway between two levels comes out as just that.
  const float rough = quickQuotient(1, divisor * scale), rest = fmaf(-divisor * scale, rough, 1) * rough;
  const auto finish = [=](float sum, float /*self*/) { return fmaf(sum, rough, sum * rest); };
  if (digits == 1) return multiplyRows<1>(tile, out, window, radiusY, bands, finish);
  multiplyRows<2>(tile, out, window, radiusY, bands, finish);
}

#else

/// With no tensor cores, a thread takes a piece of a row.
__device__ inline void convolveBytes(const SharedTile<u8>& tile, Pitched<u8> out, Border border, int radiusX,
                                     int radiusY, const float* weights, float divisor, float /*scale*/,
                                     int /*digits*/) {
  if (!tile.load(border)) return;
  forEachPiece(tile, [&](int sample, int y, int count) {
    float sums[pieceLength] = {};
    const float* weight = weights;
    for (int dy = -radiusY; dy <= radiusY; ++dy) {
      for (int dx = -radiusX; dx <= radiusX; ++dx, ++weight) {
        if (*weight != 0) addWeighted(sums, &tile(sample + dx * tile.channels(), y + dy), *weight, count);
      }
    }
    storePiece(tile, out, sample, y, sums, count, [=](float sum, float /*self*/) { return sum / divisor; });
  });
}

#endif

}  // namespace seamscope::KERNEL_BUILD
