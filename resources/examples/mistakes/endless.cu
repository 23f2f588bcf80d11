#include "box.cuh"

// An unsigned number is never below zero. Run this on the emulator: on a GPU it can freeze the desktop.
__global__ void box(const unsigned char* src, unsigned char* dst, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int sum = 0;
  for (unsigned tap = 8; tap >= 0; --tap)
    sum += pixelAt(src, x + tap % 3 - 1, y + tap / 3 - 1, width, height);
  dst[y * width + x] = sum / 9;
}
