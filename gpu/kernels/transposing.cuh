#pragma once

#include "gpu/kernels/strips.cuh"

// The skeleton for the least or the most of a square of bytes. It works on words throughout: down the columns
// a word is four samples of a row, and along the rows, once transposed, it is one sample of four rows.
namespace seamscope::KERNEL_BUILD {

/// A word's bytes, each as the upper byte of a lane. That byte decides a comparison, whatever is below it.
struct Quad {
  Pair even;
  Pair odd;
};

/// Folds `length` windows of 2·radius + 1 words, each one word on from the last. The words that all of them
/// cover are folded once, so the radius must be at least length / 2.
template <int length, typename Combine>
__device__ void foldWindows(Cursor<unsigned, int> from, int radius, Combine combine, unsigned* results) {
  const auto next = [&] {
    const unsigned word = *from.next();
    return Quad{{word << 8}, {word}};
  };
  const auto both = [=](Quad a, Quad b) { return Quad{combine(a.even, b.even), combine(a.odd, b.odd)}; };
  Quad folded[length];
#pragma unroll
  for (Quad& quad : folded) quad = next();
  Quad& shared = folded[length - 1];
  if constexpr (length % 2 == 0) shared = both(shared, next());
#pragma unroll 1
  for (int i = length / 2; i < radius; ++i) {
    shared = both(shared, next());
    shared = both(shared, next());
  }
#pragma unroll
  for (int i = length - 2; i >= 0; --i) folded[i] = both(folded[i], folded[i + 1]);
  Quad after = {};
#pragma unroll
  for (int i = 0; i < length; ++i) {
    if (i > 0) {
      after = i == 1 ? next() : both(after, next());
      folded[i] = both(folded[i], after);
    }
    results[i] = __byte_perm(folded[i].even.word, folded[i].odd.word, 0x7351);
  }
}

/// As a square of 4×4 bytes.
__device__ inline Words<4> transposed(Words<4> square) {
  const unsigned* rows = square.at;
  const unsigned upperLeft = __byte_perm(rows[0], rows[1], 0x5140),
                 lowerLeft = __byte_perm(rows[2], rows[3], 0x5140);
  const unsigned upperRight = __byte_perm(rows[0], rows[1], 0x7362),
                 lowerRight = __byte_perm(rows[2], rows[3], 0x7362);
  return {{__byte_perm(upperLeft, lowerLeft, 0x5410), __byte_perm(upperLeft, lowerLeft, 0x7632),
           __byte_perm(upperRight, lowerRight, 0x5410), __byte_perm(upperRight, lowerRight, 0x7632)}};
}

/// For a radius of 2 or more. `combine` takes the least or the most of two Pairs.
template <typename Combine>
__device__ void foldTransposing(const SharedTile<u8>& tile, Pitched<u8> out, int radius, Combine combine) {
  constexpr int run = 5;  // pixels; an odd number puts a warp's threads in different banks
  const int channels = tile.channels(), pitch = tile.plane().pitch, fours = divideUp(tile.rows(), 4);
  const int runs = smallQuotient(tile.samples() - 1, run * channels) + 1;
  const int lead = divideUp(radius * channels, 4) * 4;
  const Plane<unsigned> columns{reinterpret_cast<unsigned*>(tile.end()) + lead, pitch};
  const Plane<unsigned> squares{reinterpret_cast<unsigned*>(&tile(0, 0)), pitch};  // the tile is read by then

  Cells(divideUp(runs * run * channels + 2 * lead, 4), fours).forEach([&](int word, int four) {
    const int sample = 4 * word - lead;
    Words<4> rows;
    foldWindows<4>({reinterpret_cast<unsigned*>(&tile(sample, 4 * four - radius)), pitch / 4}, radius,
                   combine, rows.at);
    *reinterpret_cast<Words<4>*>(&columns(sample, four)) = transposed(rows);
  });
  __syncthreads();
  Cells(runs * channels, fours).forEach([&](int line, int four) {
    const int sample = line + smallQuotient(line, channels) * (run - 1) * channels;
    unsigned results[run];
    foldWindows<run>({&columns(sample - radius * channels, four), channels}, radius, combine, results);
#pragma unroll
    for (int i = 0; i < run; ++i) squares(sample + i * channels, four) = results[i];
  });
  __syncthreads();
  Cells(divideUp(tile.samples(), 4), fours).forEach([&](int word, int four) {
    const Words<4> rows = transposed(*reinterpret_cast<const Words<4>*>(&squares(4 * word, four)));
    auto to = tile.patchOf(out).downFrom(4 * word, 4 * four);
    const int count = tile.samples() - 4 * word, height = tile.rows() - 4 * four;
    if (count >= 4 && height >= 4) {
#pragma unroll
      for (const unsigned row : rows.at) *reinterpret_cast<unsigned*>(to.next()) = row;
      return;
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (i < height) storeStrip(to.next(), Words<1>{{rows.at[i]}}, count);
    }
  });
}

}  // namespace seamscope::KERNEL_BUILD
