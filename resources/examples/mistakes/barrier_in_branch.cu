#include "box.cuh"

// Only the threads that load a second cell wait for the tile.
__global__ void box(const unsigned char* src, unsigned char* dst, int width, int height) {
  __shared__ unsigned char tile[18 * 18];
  const int left = blockIdx.x * 16, top = blockIdx.y * 16, rank = threadIdx.y * 16 + threadIdx.x;
  tile[rank] = pixelAt(src, left + rank % 18 - 1, top + rank / 18 - 1, width, height);
  if (const int cell = rank + 256; cell < 18 * 18) {
    tile[cell] = pixelAt(src, left + cell % 18 - 1, top + cell / 18 - 1, width, height);
    __syncthreads();
  }
  const int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x < width && y < height)
    dst[y * width + x] = sumAround(tile, threadIdx.x + 1, threadIdx.y + 1, 18, 18) / 9;
}
