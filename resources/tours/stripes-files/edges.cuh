// What edges.cu and edges_fixed.cu share: the arithmetic, and the same filter for the CPU.
#pragma once

using Pixel = uchar3;

__host__ __device__ inline unsigned char slope(int across, int down) {
  const int steepness = 2 * (abs(across) + abs(down));
  return steepness < 255 ? steepness : 255;
}

// Bright where opposite neighbours differ, and black where they are alike.
__host__ __device__ inline Pixel edge(Pixel left, Pixel right, Pixel above, Pixel below) {
  return {slope(right.x - left.x, below.x - above.x), slope(right.y - left.y, below.y - above.y),
          slope(right.z - left.z, below.z - above.z)};
}

// The image's outermost pixels lack a neighbour, and keep their values.
__host__ __device__ inline bool onBorder(int x, int y, int width, int height) {
  return x == 0 || y == 0 || x == width - 1 || y == height - 1;
}

inline void edgesOnCpu(const Pixel* in, Pixel* out, int width, int height) {
  for (int i = 0; i < width * height; ++i) {
    out[i] = onBorder(i % width, i / width, width, height)
                 ? in[i]
                 : edge(in[i - 1], in[i + 1], in[i - width], in[i + width]);
  }
}
