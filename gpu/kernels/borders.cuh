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

}  // namespace seamscope::KERNEL_BUILD
