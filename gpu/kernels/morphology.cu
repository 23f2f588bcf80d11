// Erosion keeps the least of a square, and dilation the most.
#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/sliding.cuh"
#include "gpu/kernels/transposing.cuh"

namespace seamscope::KERNEL_BUILD {

enum Keep { Least, Most };

template <Keep keep, typename Value>
__device__ Value extreme(Value a, Value b) {
  return keep == Least ? least(a, b) : most(a, b);
}

template <typename T, Keep keep, typename Source>
__device__ T extremeAt(Source at, int x, int y, int radius) {
  Sum<T> result = at(x, y);
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) result = extreme<keep, Sum<T>>(result, at(x + dx, y + dy));
  }
  return static_cast<T>(result);
}

template <typename T, Keep keep>
__global__ void morphologyPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c)
    out(x, y, c) = extremeAt<T, keep>(bordered(in, c, border), x, y, radius);
}

template <typename T, Keep keep>
__global__ void morphologyTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(radius);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y)) out(x, y, c) = extremeAt<T, keep>(tile, x, y, radius);
  }
}

// For 3×3.
template <typename T, int channels, Keep keep>
__global__ void morphologyTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border) {
  const SharedTile<T> tile(in, samples, rows, 1);
  if (!tile.load(border)) return;
  walkStrips<ExactLanes<T>, channels, 1, 2>(tile, out, [](auto at, auto* kept) {
    return foldSquare<1>(at, kept, [](auto a, auto b) { return extreme<keep>(a, b); });
  });
}

template <typename T, Keep keep>
__global__ void morphologySliding(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                                  int radius) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  const Sum<T> start =
      std::is_integral_v<T> ? 0xFFFF : static_cast<Sum<T>>(__int_as_float(0x7F800000));  // infinity
  foldSeparably(
      tile, out, radius, keep == Least ? start : -start,
      [](Sum<T> result, Sum<T> value, int /*tap*/) { return extreme<keep>(result, value); },
      [](Sum<T> result, const T& /*self*/) { return static_cast<T>(result); });
}

template <Keep keep>
__global__ void morphologyTransposing(Pitched<const u8> in, Pitched<u8> out, int samples, int rows,
                                      Border border, int radius) {
  const SharedTile<u8> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  foldTransposing(tile, out, radius, [](Pair a, Pair b) { return extreme<keep>(a, b); });
}

void addMorphology(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, morphologyPlain, Least);
  ADD_FOR_EACH_TYPE(table, morphologyPlain, Most);
  ADD_FOR_EACH_TYPE(table, morphologyTiled, Least);
  ADD_FOR_EACH_TYPE(table, morphologyTiled, Most);
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, morphologyTuned, Least));
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, morphologyTuned, Most));
  NEVER_FAULTY(ADD_KERNEL(table, morphologyTransposing<Least>));
  NEVER_FAULTY(ADD_KERNEL(table, morphologySliding<u16, Least>));
  NEVER_FAULTY(ADD_KERNEL(table, morphologySliding<f32, Least>));
  NEVER_FAULTY(ADD_KERNEL(table, morphologyTransposing<Most>));
  NEVER_FAULTY(ADD_KERNEL(table, morphologySliding<u16, Most>));
  NEVER_FAULTY(ADD_KERNEL(table, morphologySliding<f32, Most>));
}

}  // namespace seamscope::KERNEL_BUILD
