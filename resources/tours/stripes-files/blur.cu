// A blur whose tile holds only the block's own pixels. A thread near its edge cannot reach its neighbours.
#include "blur.cuh"

__global__ void blur(const Pixel* in, Pixel* out, int width, int height) {
  const int tx = threadIdx.x, ty = threadIdx.y, x0 = blockIdx.x * B, y0 = blockIdx.y * B;
  const auto load = [&](int x, int y) { return in[within(y, height) * width + within(x, width)]; };
  Mean mean;

  __shared__ Pixel tile[B][B];
  tile[ty][tx] = load(x0 + tx, y0 + ty);
  __syncthreads();
  for (int v = ty - R; v <= ty + R; ++v)
    for (int u = tx - R; u <= tx + R; ++u)
      mean.add(tile[within(v, B)][within(u, B)]);

  if (x0 + tx < width && y0 + ty < height) out[(y0 + ty) * width + x0 + tx] = mean.value();
}
