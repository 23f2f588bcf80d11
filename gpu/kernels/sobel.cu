#include "gpu/kernels/borders.cuh"
#include "gpu/kernels/registration.cuh"
#include "gpu/kernels/tile.cuh"

namespace seamscope::KERNEL_BUILD {

enum Norm { Half, L1, L2 };

// In double, since a float cannot hold the squares of 16-bit gradients, and the root would truncate wrongly.
__device__ inline int length(int gx, int gy) {
  return static_cast<int>(sqrt(static_cast<double>(gx) * gx + static_cast<double>(gy) * gy));
}

__device__ inline float length(float gx, float gy) {
  return hypotf(gx, gy);
}

template <typename T, typename Source>
__device__ T sobelAt(Source at, int x, int y, Norm norm) {
  const Sum<T> left = at(x - 1, y - 1) + 2 * at(x - 1, y) + at(x - 1, y + 1);
  const Sum<T> right = at(x + 1, y - 1) + 2 * at(x + 1, y) + at(x + 1, y + 1);
  const Sum<T> above = at(x - 1, y - 1) + 2 * at(x, y - 1) + at(x + 1, y - 1);
  const Sum<T> below = at(x - 1, y + 1) + 2 * at(x, y + 1) + at(x + 1, y + 1);
  const Sum<T> gx = abs(right - left), gy = abs(below - above);
  if (norm == L2) return saturate<T>(length(gx, gy));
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

void addSobel(KernelTable& table) {
  ADD_FOR_EACH_TYPE(table, sobelPlain);
  ADD_FOR_EACH_TYPE(table, sobelTiled);
}

}  // namespace seamscope::KERNEL_BUILD
