// Mistakes in where a pixel comes from, or what it is worth. Choose one with --entry.
#include "box.cuh"

#define FIND_PIXEL                                                                                \
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y; \
  if (x >= width || y >= height) return

__global__ void zeroOutside(const unsigned char* src, unsigned char* dst, int width, int height) {
  FIND_PIXEL;
  int sum = 0;
  for (int v = max(y - 1, 0); v <= min(y + 1, height - 1); ++v) {
    for (int u = max(x - 1, 0); u <= min(x + 1, width - 1); ++u) sum += src[v * width + u];
  }
  dst[y * width + x] = sum / 9;
}

// It writes by the pitch, and reads by the width.
__global__ void ignoresPitch(const unsigned char* src, unsigned char* dst, int width, int height, int pitch) {
  FIND_PIXEL;
  dst[y * pitch + x] = sumAround(src, x, y, width, height) / 9;
}

__global__ void swapsSize(const unsigned char* src, unsigned char* dst, int width, int height) {
  FIND_PIXEL;
  dst[x * height + y] = sumAround(src, x, y, width, height) / 9;
}

// The window starts at the pixel, where it should be centred on it.
__global__ void offCentre(const unsigned char* src, unsigned char* dst, int width, int height) {
  FIND_PIXEL;
  dst[y * width + x] = sumAround(src, x + 1, y + 1, width, height) / 9;
}

__global__ void dividesBySixteen(const unsigned char* src, unsigned char* dst, int width, int height) {
  FIND_PIXEL;
  dst[y * width + x] = sumAround(src, x, y, width, height) >> 4;
}

// Another filter altogether.
__global__ void wrongTaps(const unsigned char* src, unsigned char* dst, int width, int height) {
  FIND_PIXEL;
  int sum = 0;
  for (int tap = 0; tap < 9; ++tap) sum += pixelAt(src, x + 2 * (tap - 4), y, width, height);
  dst[y * width + x] = sum / 9;
}
