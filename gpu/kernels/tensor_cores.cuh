#pragma once

#include "gpu/kernels/strips.cuh"

// A weighted sum along a row is a product with a banded matrix, each of whose rows holds the weights one
// place further on. Tensor cores multiply bytes so quickly that the zeros off the band hardly matter. A warp
// computes 32 samples of 16 rows at a time. The skeletons banded_*.cuh are made of these parts.
namespace seamscope::KERNEL_BUILD {

#if PTX_LEVEL >= 750

/// A warp spreads a matrix over its lanes: each four of them share a row, or a column of the right factor.
__device__ inline int laneRow() {
  return (rankInBlock() & 31) >> 2;
}
__device__ inline int laneColumn() {
  return rankInBlock() & 3;
}

/// Adds the product of 16×32 samples and 32×8 signed bytes to 16×8 sums. Turing takes a quarter at a time.
__device__ inline void multiplyBytes(int (&sums)[4], Words<4> left, Words<2> right) {
#if PTX_LEVEL >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(left.at[0]), "r"(left.at[1]), "r"(left.at[2]), "r"(left.at[3]), "r"(right.at[0]),
        "r"(right.at[1]));
#else
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+r"(sums[i % 2 * 2]), "+r"(sums[i % 2 * 2 + 1])
                 : "r"(left.at[i]), "r"(right.at[i / 2]));
  }
#endif
}

/// The same for 16×16 and 16×8 halves. Turing takes half at a time.
__device__ inline void multiplyHalves(float (&sums)[4], Words<4> left, Words<2> right) {
#if PTX_LEVEL >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(left.at[0]), "r"(left.at[1]), "r"(left.at[2]), "r"(left.at[3]), "r"(right.at[0]),
        "r"(right.at[1]));
#else
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(left.at[2 * i]), "r"(left.at[2 * i + 1]), "r"(right.at[i]));
  }
#endif
}

__device__ inline unsigned packedHalves(float first, float second) {
  unsigned halves;
#if PTX_LEVEL >= 800
  asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(halves) : "f"(first), "f"(second));
#else
  asm("{ .reg .f16 first, second; cvt.rn.f16.f32 first, %1; cvt.rn.f16.f32 second, %2; "
      "mov.b32 %0, {first, second}; }"
      : "=r"(halves)
      : "f"(first), "f"(second));
#endif
  return halves;
}

/// Rounds two floats, clamps them to bytes, and puts them below the two bytes of `above`.
__device__ inline unsigned packedBytes(float first, float second, unsigned above) {
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;"
      : "+r"(above)
      : "r"(__float2int_rn(second)), "r"(__float2int_rn(first)));
  return above;
}

/// Rows of weights in shared memory, from which a lane takes its part of a banded matrix. Each has a word for
/// every place, with the weights from that place on.
class Bands {
 public:
  /// The places that are read run from −15, where a matrix's last row starts, to `width` − 2.
  __device__ Bands(void* memory, int width) : words_{static_cast<unsigned*>(memory) + 18, width + 20} {}

  /// Calls `work(place, band)` for this thread's. A barrier must follow.
  template <typename Work>
  __device__ void forEachPlace(int bands, Work work) const {
    Cells(words_.pitch - 4, bands).forEach([&](int column, int band) { work(column - 15, band); });
  }

  /// Writes a weight into each word that holds it.
  template <typename Weight>
  __device__ void set(int place, int band, Weight weight) const {
    constexpr int perWord = 4 / sizeof(Weight);
#pragma unroll
    for (int i = 0; i < perWord; ++i) reinterpret_cast<Weight*>(&words_(place - i, band))[i] = weight;
  }

  __device__ Cursor<unsigned, int> downFrom(int place, int band) const {
    return words_.downFrom(place, band);
  }

 private:
  Plane<unsigned> words_;
};

/// `weightOf(tap)` for the tap that is `distance` samples from the first, or 0 where none is.
template <typename WeightOf>
__device__ float weightAt(int distance, int radius, int channels, WeightOf weightOf) {
  const int tap = min(smallQuotient(max(distance, 0), channels), 2 * radius);
  const float weight = weightOf(tap);
  return tap * channels == distance ? weight : 0;
}

/// The samples that 16 results read from a row, where the taps reach `reach` samples to either side.
struct RowWindow {
  __device__ explicit RowWindow(int reach)
      : lead(divideUp(reach, 4) * 4), unused(lead - reach), width(lead + 16 + reach) {}

  /// This lane's place in a band. The results are so ordered that a lane ends with four in a row.
  __device__ static int lanePlace() { return 4 * laneColumn() - 2 * laneRow() + (laneRow() & 1); }

  /// Those before the first result: whole words, of which no tap meets the first few.
  int lead;
  int unused;
  int width;
};

/// Calls `work(sample, top, end)` for this warp's equal share of the patch, in columns of 32 samples and
/// multiples of 16 rows. A last warp that is not whole gets nothing.
template <typename Work>
__device__ void forWarpsColumns(const SharedTile<u8>& tile, Work work) {
  // The shuffle shows the compiler that the lanes agree, and so never part.
  const int warps = threadsInBlock() / 32, whole = rankInBlock() / 32;
  if (whole == warps) return;
  const int warp = __shfl_sync(~0U, whole, 0);
  const int down = divideUp(tile.rows(), 16), all = divideUp(tile.samples(), 32) * down;
  const int end = smallQuotient((warp + 1) * all, warps);
#pragma unroll 1
  for (int first = smallQuotient(warp * all, warps); first < end;) {
    const int column = smallQuotient(first, down), top = first - column * down;
    const int count = min(down - top, end - first);
    work(32 * column, 16 * top, 16 * (top + count));
    first += count;
  }
}

/// Takes a warp's results down one such column, 16 rows at a time.
class WarpResults {
 public:
  __device__ WarpResults(const SharedTile<u8>& tile, Pitched<u8> out, int sample, int top)
      : self_{&tile(sample + 4 * laneColumn(), top + laneRow()), 8 * tile.plane().pitch},
        to_{&tile.patchOf(out)(sample + storedPlace(), top + laneRow()), 8 * out.pitch},
        samples_(tile.samples() - sample - storedPlace()),
        rows_(tile.rows() - top - laneRow()) {}

  /// Takes `finish(sum, self)` for the left 16 samples, and then for the right. The products are for the
  /// first two of a lane's four samples, and for the last two.
  template <typename Number, typename Finish>
  __device__ void add(int half, const Number (&products)[2][4], Finish finish) {
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const auto* self = reinterpret_cast<const unsigned*>(self_.at + lower * self_.pitch + 16 * half);
      const auto result = [&](int i) {
        return finish(static_cast<float>(products[i / 2][2 * lower + i % 2]),
                      Single<u8, float, 4>::unpack(self, i));
      };
      words_[lower][half] = packedBytes(result(0), result(1), packedBytes(result(2), result(3), 0));
    }
    if (half == 1) store();
  }

 private:
  /// Neighbours trade a word, so that a store fills whole sectors.
  __device__ void store() {
    const bool odd = laneColumn() % 2 == 1;
    unsigned long long strips[2];
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const unsigned* words = words_[lower];
      const unsigned traded = __shfl_xor_sync(~0U, odd ? words[0] : words[1], 1);
      strips[lower] = 1ULL * (odd ? words[1] : traded) << 32 | (odd ? traded : words[0]);
    }
    if (samples_ >= 8 && rows_ > 8) {
      *reinterpret_cast<unsigned long long*>(to_.at) = strips[0];
      *reinterpret_cast<unsigned long long*>(to_.at + to_.pitch) = strips[1];
    } else {
#pragma unroll 1
      for (int i = 0; i < min(samples_, 8); ++i) {
        if (rows_ > 0) to_.at[i] = static_cast<u8>(strips[0] >> 8 * i);
        if (rows_ > 8) to_.at[to_.pitch + i] = static_cast<u8>(strips[1] >> 8 * i);
      }
    }
    self_.at += 2 * self_.pitch;
    to_.at += 2 * to_.pitch;
    rows_ -= 16;
  }

  __device__ static int storedPlace() {
    return 4 * laneColumn() + laneColumn() % 2 * 12;
  }

  Cursor<u8, int> self_;
  Cursor<u8, std::ptrdiff_t> to_;
  /// What the image has left, from this lane's place.
  int samples_;
  int rows_;
  unsigned words_[2][2] = {};
};

#else

// The stand-ins are plain loops along a piece of a row, which the emulator's compiler vectorises.
constexpr int pieceLength = 64;

/// Calls `work(sample, y, count)` for this thread's.
template <typename Work>
__device__ void forEachPiece(const SharedTile<u8>& tile, Work work) {
  Cells(divideUp(tile.samples(), pieceLength), tile.rows()).forEach([&](int piece, int y) {
    work(piece * pieceLength, y, min(tile.samples() - piece * pieceLength, 0 + pieceLength));
  });
}

template <typename Value>
__device__ __forceinline__ void addWeighted(float* sums, const Value* values, float weight, int count) {
  for (int i = 0; i < count; ++i) sums[i] += weight * static_cast<float>(values[i]);
}

template <typename Finish>
__device__ __forceinline__ void storePiece(const SharedTile<u8>& tile, Pitched<u8> out, int sample, int y,
                                           const float* sums, int count, Finish finish) {
  const u8* self = &tile(sample, y);
  u8* to = &tile.patchOf(out)(sample, y);
  for (int i = 0; i < count; ++i) {
    // Clamped by its bits, since a comparison of floats stops the vectoriser.
    const int bits = __float_as_int(finish(sums[i], self[i]) + 1.5F * wholeNumberBias),
              zero = __float_as_int(1.5F * wholeNumberBias);
    to[i] = static_cast<u8>(min(max(bits, zero), zero + 255));
  }
}

#endif

}  // namespace seamscope::KERNEL_BUILD
