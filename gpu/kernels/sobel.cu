#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/tuning/strips.cuh"

namespace seamscope::KERNEL_BUILD {

enum Norm { Half, L1, L2 };

template <typename T>
__device__ Sum<T> length(Sum<T> gx, Sum<T> gy) {
  if constexpr (sizeof(T) == 1) {
    return static_cast<int>(sqrtf(static_cast<float>(gx * gx + gy * gy)));
  } else if constexpr (sizeof(T) == 2) {
    // A float cannot hold the squares of 16-bit gradients, and the root would truncate wrongly.
    return static_cast<int>(sqrt(static_cast<double>(gx) * gx + static_cast<double>(gy) * gy));
  } else {
    return hypotf(gx, gy);
  }
}

template <typename T, typename Source>
__device__ T sobelAt(Source at, int x, int y, Norm norm) {
  const Sum<T> left = at(x - 1, y - 1) + 2 * at(x - 1, y) + at(x - 1, y + 1);
  const Sum<T> right = at(x + 1, y - 1) + 2 * at(x + 1, y) + at(x + 1, y + 1);
  const Sum<T> above = at(x - 1, y - 1) + 2 * at(x, y - 1) + at(x + 1, y - 1);
  const Sum<T> below = at(x - 1, y + 1) + 2 * at(x, y + 1) + at(x + 1, y + 1);
  const Sum<T> gx = abs(right - left), gy = abs(below - above);
  if (norm == L2) return saturate<T>(length<T>(gx, gy));
  return saturate<T>(norm == L1 ? gx + gy : (gx + gy) / 2);
}

template <typename T>
__global__ void sobelPlain(Pitched<const T> in, Pitched<T> out, Norm norm) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c) out(x, y, c) = sobelAt<T>(replicated(in, c), x, y, norm);
}

template <typename T>
__global__ void sobelTiled(Pitched<const T> in, Pitched<T> out, Norm norm) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(1);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(replicated(in, c));
    __syncthreads();
    if (in.contains(x, y)) out(x, y, c) = sobelAt<T>(tile, x, y, norm);
  }
}

template <typename T, int channels>
__global__ void sobelTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Norm norm) {
  const Stage<T> stage(in, samples, rows, 1);
  if (!stage.load(Replicate)) return;
  const auto walk = [&](auto combine) {
    walkStrips<ExactLanes<T>, channels, 1, 4>(stage, out, [=](auto at, auto* kept) {
      const auto slope = at(1) - at(-1), blur = at(-1) + at(0) + at(0) + at(1);
      const auto gx = foldDown<1>(
          kept, slope, [=](auto sum, int dy) { return dy == 0 ? sum + slope + slope : sum + slope; });
      return capped<T>(combine(magnitude(gx), magnitude(blur - twoRowsAbove(kept + 2, blur))));
    });
  };
  if (norm == L2) {
    walk(
        [](auto gx, auto gy) { return byLanes(gx, gy, [](Sum<T> a, Sum<T> b) { return length<T>(a, b); }); });
  } else {
    walk([=](auto gx, auto gy) { return norm == L1 ? gx + gy : halved(gx + gy); });
  }
}

void addSobel(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, sobelPlain);
  ADD_FOR_EACH_TYPE(table, sobelTiled);
  ADD_FOR_EACH_LAYOUT(table, sobelTuned);
}

}  // namespace seamscope::KERNEL_BUILD
