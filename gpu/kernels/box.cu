#include "gpu/kernels/banded_blur.cuh"
#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/sliding.cuh"

namespace seamscope::KERNEL_BUILD {

/// To the nearest integer; the area is odd, so there is no tie.
template <typename T>
__device__ T meanOf(Sum<T> sum, int radius) {
  const int area = (2 * radius + 1) * (2 * radius + 1);
  if constexpr (std::is_integral_v<T>) sum += area / 2;
  return static_cast<T>(sum / static_cast<Sum<T>>(area));
}

template <typename T, typename Source>
__device__ T boxAt(Source at, int x, int y, int radius) {
  Sum<T> sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) sum += at(x + dx, y + dy);
  }
  return meanOf<T>(sum, radius);
}

template <typename T>
__global__ void boxPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c) out(x, y, c) = boxAt<T>(bordered(in, c, border), x, y, radius);
}

template <typename T>
__global__ void boxTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(radius);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y)) out(x, y, c) = boxAt<T>(tile, x, y, radius);
  }
}

template <typename T, int channels, int radius>
__global__ void boxTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  walkStrips<ExactLanes<T>, channels, radius, 2 * radius>(tile, out, [](auto at, auto* kept) {
    constexpr int area = (2 * radius + 1) * (2 * radius + 1);
    return quotient<area, area / 2>(foldSquare<radius>(at, kept, [](auto a, auto b) { return a + b; }));
  });
}

template <typename T>
__global__ void boxSliding(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                           int radius) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  foldSeparably(
      tile, out, radius, Sum<T>(0), [](Sum<T> sum, Sum<T> value, int /*tap*/) { return sum + value; },
      [=](Sum<T> sum, const T& /*self*/) { return meanOf<T>(sum, radius); });
}

// Up to 15×15. The sum is exact, and the product's error is far less than the way to a tie.
__global__ void boxBanded(Pitched<const u8> in, Pitched<u8> out, int samples, int rows, Border border,
                          int radius) {
  const float share = 1.0F / static_cast<float>((2 * radius + 1) * (2 * radius + 1));
  blurBytes<true>(
      SharedTile<u8>(in, samples, rows, radius), out, border, radius, [](int /*tap*/) { return 1.0F; },
      [=](float sum, float /*self*/) { return sum * share; });
}

void addBox(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, boxPlain);
  ADD_FOR_EACH_TYPE(table, boxTiled);
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, boxTuned, 1));
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, boxTuned, 2));
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, boxSliding));
  NEVER_FAULTY(ADD_KERNEL(table, boxBanded));
}

}  // namespace seamscope::KERNEL_BUILD
