#pragma once

// What the kernels in this folder are meant to give: each pixel's mean with its eight neighbours.
void boxOnCpu(const unsigned char* src, unsigned char* dst, int width, int height) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      int sum = 0;
      for (int v = y - 1; v <= y + 1; ++v) {
        for (int u = x - 1; u <= x + 1; ++u)
          sum += src[min(max(v, 0), height - 1) * width + min(max(u, 0), width - 1)];
      }
      dst[y * width + x] = sum / 9;
    }
  }
}

// Outside the image, its nearest pixel.
__device__ int pixelAt(const unsigned char* src, int x, int y, int width, int height) {
  return src[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__device__ int sumAround(const unsigned char* src, int x, int y, int width, int height) {
  int sum = 0;
  for (int tap = 0; tap < 9; ++tap) sum += pixelAt(src, x + tap % 3 - 1, y + tap / 3 - 1, width, height);
  return sum;
}
