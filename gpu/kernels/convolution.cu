// `weights` has 2·radiusY + 1 rows of 2·radiusX + 1. A weight of 0 is skipped, so that no NaN spreads by it.
#include "gpu/kernels/banded_convolution.cuh"
#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/sliding.cuh"

namespace seamscope::KERNEL_BUILD {

template <typename Real, typename Source>
__device__ Real weightedSum(Source at, int x, int y, int radiusX, int radiusY, const float* weights) {
  Real sum = 0;
  for (int dy = -radiusY; dy <= radiusY; ++dy) {
    for (int dx = -radiusX; dx <= radiusX; ++dx) {
      const Real weight = *weights++;
      if (weight != 0) sum += weight * at(x + dx, y + dy);
    }
  }
  return sum;
}

// `out` must not be `in`, whose neighbours it reads: the in-place variant makes that mistake.
template <typename T, typename Real>
__global__ void convolutionPlain(Pitched<const T> in, Pitched<T> out, Border border, int radiusX, int radiusY,
                                 const float* weights, float divisor) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c)
    out(x, y, c) =
        rounded<T>(weightedSum<Real>(bordered(in, c, border), x, y, radiusX, radiusY, weights) / divisor);
}

template <typename T, typename Real>
__global__ void convolutionTiled(Pitched<const T> in, Pitched<T> out, Border border, int radiusX, int radiusY,
                                 const float* weights, float divisor) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(max(radiusX, radiusY));
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y))
      out(x, y, c) = rounded<T>(weightedSum<Real>(tile, x, y, radiusX, radiusY, weights) / divisor);
  }
}

// For u16, whose 3×3 and 5×5 weights fit in registers.
template <typename T, int channels, int radius>
__global__ void convolutionTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                                 const float* weights, float divisor) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  constexpr int side = 2 * radius + 1;
  float held[side * side];
#pragma unroll
  for (int i = 0; i < side * side; ++i) held[i] = weights[i];
  const Divisor by(divisor);
  walkStrips<Single<T, float, 8 / radius>, channels, radius, 2 * radius>(
      tile, out, [&](auto at, float* kept) {
        const auto addRow = [&](float sum, int dy) {
#pragma unroll
          for (int dx = -radius; dx <= radius; ++dx) sum += held[(dy + radius) * side + dx + radius] * at(dx);
          return sum;
        };
        const float result = foldDown<radius>(kept, addRow(0, -radius), addRow) / by;
        return min(max(result, 0.0F), 65535.0F);
      });
}

// For u16 and 5×5 whole weights that fit in a byte, of which one instruction takes two.
template <typename T, int channels>
__global__ void convolutionInPairs(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                                   const unsigned* packedWeights, float divisor) {
  const SharedTile<T> tile(in, samples, rows, 2);
  if (!tile.load(border)) return;
  unsigned held[10];
#pragma unroll
  for (int i = 0; i < 10; ++i) held[i] = packedWeights[i];
  const Divisor by(divisor);
  walkStrips<WithNextPixel<channels, 4>, channels, 2, 4>(tile, out, [&](auto at, int* kept) {
    const auto addRow = [&](int sum, int dy) {
      const unsigned firstFour = held[2 * dy + 4], last = held[2 * dy + 5];
      sum = addTwoProducts<false>(sum, at(-2), firstFour);
      sum = addTwoProducts<true>(sum, at(0), firstFour);
      return addTwoProducts<false>(sum, at(1), last);
    };
    return int{quickClamped<T>(static_cast<float>(foldDown<2>(kept, addRow(0, -2), addRow)) / by)};
  });
}

// Each column of weights slides down a run of pixels. Where a float would not be exact, `Real` is int or
// double.
template <typename T, typename Real>
__global__ void convolutionSliding(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                                   int radiusX, int radiusY, const float* weights, float divisor) {
  const SharedTile<T> tile(in, samples, rows, max(radiusX, radiusY));
  if (!tile.load(border)) return;
  constexpr int length = slideLength * sizeof(float) / sizeof(Real);
  Cells(tile.samples(), divideUp(tile.rows(), length)).forEach([&](int sample, int run) {
    const int top = run * length;
    Real sums[length] = {};
#pragma unroll 1
    for (int dx = -radiusX; dx <= radiusX; ++dx) {
      auto from = tile.plane().downFrom(sample + dx * in.channels, top - radiusY);
      slide<length>(
          radiusY, [&] { return static_cast<Real>(*from.next()); },
          [&](int tap, auto window) {
            const auto weight = static_cast<Real>(weights[tap * (2 * radiusX + 1) + radiusX + dx]);
            if (weight == 0) return;
#pragma unroll
            for (int i = 0; i < length; ++i) sums[i] += weight * window(i);
          });
    }
    auto to = tile.patchOf(out).downFrom(sample, top);
    if constexpr (std::is_integral_v<Real>) {
      forFirst<length>(tile.rows() - top, [&](int i) { *to.next() = rounded<T>(sums[i] / double{divisor}); });
    } else {
      if (divisor != 1) {
        // Sums of integers are far from the ends of a float's range.
        const std::conditional_t<std::is_integral_v<T> && sizeof(Real) == 4, Divisor, Real> by(divisor);
#pragma unroll
        for (Real& sum : sums) sum = sum / by;
      }
      forFirst<length>(tile.rows() - top, [&](int i) { *to.next() = quickClamped<T>(sums[i]); });
    }
  });
}

__global__ void convolutionBanded(Pitched<const u8> in, Pitched<u8> out, int samples, int rows, Border border,
                                  int radiusX, int radiusY, const float* weights, float divisor, float scale,
                                  int digits) {
  convolveBytes(SharedTile<u8>(in, samples, rows, max(radiusX, radiusY)), out, border, radiusX, radiusY,
                weights, divisor, scale, digits);
}

void addConvolution(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, convolutionPlain, float);
  ADD_FOR_EACH_TYPE(table, convolutionPlain, double);
  ADD_FOR_EACH_TYPE(table, convolutionTiled, float);
  ADD_FOR_EACH_TYPE(table, convolutionTiled, double);
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, convolutionSliding, float));
  NEVER_FAULTY(ADD_KERNEL(table, convolutionSliding<u8, double>));
  NEVER_FAULTY(ADD_KERNEL(table, convolutionSliding<u16, double>));
  NEVER_FAULTY(ADD_KERNEL(table, convolutionSliding<u16, int>));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, convolutionTuned, u16, 1));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, convolutionTuned, u16, 2));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, convolutionInPairs, u16));
  NEVER_FAULTY(ADD_KERNEL(table, convolutionBanded));
}

}  // namespace seamscope::KERNEL_BUILD
