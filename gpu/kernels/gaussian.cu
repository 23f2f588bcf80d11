// The Gaussian blur, and the unsharp mask that is made of it. `weights` are the 2·radius + 1 of one axis.
#include "gpu/kernels/banded_blur.cuh"
#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/sliding.cuh"

namespace seamscope::KERNEL_BUILD {

template <typename Source>
__device__ float blurAt(Source at, int x, int y, int radius, const float* weights) {
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    float row = 0;
    for (int dx = -radius; dx <= radius; ++dx) row += weights[radius + dx] * at(x + dx, y + dy);
    sum += weights[radius + dy] * row;
  }
  return sum;
}

template <typename T>
__global__ void gaussianPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                              const float* weights) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c)
    out(x, y, c) = rounded<T>(blurAt(bordered(in, c, border), x, y, radius, weights));
}

template <typename T>
__global__ void gaussianTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                              const float* weights) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(radius);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y)) out(x, y, c) = rounded<T>(blurAt(tile, x, y, radius, weights));
  }
}

// Up to 5×5; a 3×3 blur has a far weight of 0, which is left out.
template <typename T, int channels, int radius>
__global__ void gaussianTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                              float centre, float near, float far) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  const auto weight = [=](int dy) { return dy == 0 ? centre : abs(dy) == 1 ? near : far; };
  walkStrips<Single<T, float, 16 / sizeof(T)>, channels, radius, 2 * radius>(
      tile, out, [=](auto at, float* kept) {
        float row = centre * at(0) + near * (at(-1) + at(1));
        if constexpr (radius == 2) row += far * (at(-2) + at(2));
        return foldDown<radius>(kept, weight(radius) * row,
                                [=](float sum, int dy) { return sum + weight(dy) * row; });
      });
}

template <typename T>
__global__ void gaussianSliding(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                                int radius, const float* weights) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  foldSeparably(
      tile, out, radius, 0.0F, [=](float sum, float value, int tap) { return sum + weights[tap] * value; },
      [](float blur, const T& /*self*/) { return quickRounded<T>(blur); });
}

template <typename T>
__device__ T sharpened(float self, float blur, float amount) {
  return rounded<T>(self + amount * (self - blur));
}

template <typename T>
__global__ void unsharpPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                             const float* weights, float amount) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  for (int c = 0; c < in.channels; ++c)
    out(x, y, c) = sharpened<T>(in(x, y, c), blurAt(bordered(in, c, border), x, y, radius, weights), amount);
}

template <typename T>
__global__ void unsharpTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                             const float* weights, float amount) {
  const int x = pixelX(), y = pixelY();
  const Tile<T> tile(radius);
  for (int c = 0; c < in.channels; ++c) {
    if (c > 0) __syncthreads();  // the last channel is still being read
    tile.load(bordered(in, c, border));
    __syncthreads();
    if (in.contains(x, y))
      out(x, y, c) = sharpened<T>(tile(x, y), blurAt(tile, x, y, radius, weights), amount);
  }
}

template <typename T>
__global__ void unsharpSliding(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                               int radius, const float* weights, float amount) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border)) return;
  foldSeparably(
      tile, out, radius, 0.0F, [=](float sum, float value, int tap) { return sum + weights[tap] * value; },
      [=](float blur, float self) { return quickClamped<T>(self + amount * (self - blur)); });
}

// Both filters, for bytes.
template <bool sharpens>
__global__ void gaussianBanded(Pitched<const u8> in, Pitched<u8> out, int samples, int rows, Border border,
                               int radius, const float* weights, float amount) {
  blurBytes<false>(
      SharedTile<u8>(in, samples, rows, radius), out, border, radius, [=](int tap) { return weights[tap]; },
      [=](float blur, float self) { return sharpens ? self + amount * (self - blur) : blur; });
}

void addGaussian(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, gaussianPlain);
  ADD_FOR_EACH_TYPE(table, gaussianTiled);
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, gaussianTuned, u16, 1));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, gaussianTuned, u16, 2));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, gaussianTuned, f32, 1));
  NEVER_FAULTY(ADD_FOR_EACH_CHANNEL_COUNT(table, gaussianTuned, f32, 2));
  NEVER_FAULTY(ADD_KERNEL(table, gaussianBanded<false>));
  NEVER_FAULTY(ADD_KERNEL(table, gaussianBanded<true>));
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, gaussianSliding));
  ADD_FOR_EACH_TYPE(table, unsharpPlain);
  ADD_FOR_EACH_TYPE(table, unsharpTiled);
  NEVER_FAULTY(ADD_FOR_EACH_TYPE(table, unsharpSliding));
}

}  // namespace seamscope::KERNEL_BUILD
