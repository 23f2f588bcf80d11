// The blur with a halo: the tile also holds R pixels on each side of the block.
#include "blur.cuh"

__global__ void blur(const Pixel* in, Pixel* out, int width, int height) {
  const int tx = threadIdx.x, ty = threadIdx.y, x0 = blockIdx.x * B, y0 = blockIdx.y * B;
  const auto load = [&](int x, int y) { return in[within(y, height) * width + within(x, width)]; };
  Mean mean;

  __shared__ Pixel tile[B + 2*R][B + 2*R];
  for (int v = ty; v < B + 2*R; v += B)
    for (int u = tx; u < B + 2*R; u += B)
      tile[v][u] = load(x0 + u - R, y0 + v - R);
  __syncthreads();
  for (int v = ty - R; v <= ty + R; ++v)
    for (int u = tx - R; u <= tx + R; ++u)
      mean.add(tile[v + R][u + R]);

  if (x0 + tx < width && y0 + ty < height) out[(y0 + ty) * width + x0 + tx] = mean.value();
}
