// What blur.cu and blur_fixed.cu share. The blur is the mean of 7×7 pixels, in blocks of 16×16 threads.
#pragma once

using Pixel = uchar3;
constexpr int B = 16, R = 3;

// The nearest of the indices from 0 to size - 1.
__device__ inline int within(int i, int size) {
  return min(max(i, 0), size - 1);
}

struct Mean {
  int red = 0, green = 0, blue = 0, count = 0;

  __device__ void add(Pixel pixel) {
    red += pixel.x;
    green += pixel.y;
    blue += pixel.z;
    ++count;
  }
  __device__ Pixel value() const {
    return make_uchar3((red + count / 2) / count, (green + count / 2) / count, (blue + count / 2) / count);
  }
};
