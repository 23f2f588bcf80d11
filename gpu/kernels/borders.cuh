#pragma once

#include "gpu/kernels/pitched.cuh"

// Each returns one channel of an image as a function of (x, y) that is also defined outside the image.
namespace seamscope::KERNEL_BUILD {

/// aaa|abcd|ddd
template <typename T>
__device__ auto replicated(Pitched<T> image, int c) {
  return [=](int x, int y) {
    return image(min(max(x, 0), image.width - 1), min(max(y, 0), image.height - 1), c);
  };
}

/// cb|abcd|cb, for up to two pixels.
template <typename T>
__device__ auto mirrored(Pitched<T> image, int c) {
  return [=](int x, int y) {
    const auto mirror = [](int i, int last) { return min(abs(last - abs(last - abs(i))), last); };
    return image(mirror(x, image.width - 1), mirror(y, image.height - 1), c);
  };
}

/// As OpenCV names them: aaa|abcd|ddd, cba|abcd|dcb, dcb|abcd|cba, bcd|abcd|abc and 000|abcd|000.
enum Border { Replicate, Reflect, Reflect101, Wrap, Constant };

/// The index that stands for `i`, however far outside it is; −1 for a constant.
__device__ inline int borderIndex(int i, int size, Border border) {
  if (static_cast<unsigned>(i) < static_cast<unsigned>(size)) return i;
  if (border == Constant) return -1;
  if (border == Replicate || size == 1) return i < 0 ? 0 : size - 1;
  const int repeated = border == Reflect ? 1 : 0;
#pragma unroll 1
  while (i < 0 || i >= size) {
    if (border == Wrap) {
      i += i < 0 ? size : -size;
    } else {
      i = i < 0 ? -i - repeated : size - 1 - (i - size + 1) + repeated;
    }
  }
  return i;
}

template <typename T>
__device__ auto bordered(Pitched<const T> image, int c, Border border) {
  return [=](int x, int y) -> T {
    if (image.contains(x, y)) return image(x, y, c);
    if (border == Constant) return 0;
    return image(borderIndex(x, image.width, border), borderIndex(y, image.height, border), c);
  };
}

}  // namespace seamscope::KERNEL_BUILD
