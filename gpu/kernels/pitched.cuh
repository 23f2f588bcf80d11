#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifndef __CUDACC__
#include "gpu/emulator/cuda_language.hpp"
#endif

namespace seamscope::KERNEL_BUILD {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using f32 = float;

/// An image in device memory, whose rows are `pitch` bytes apart.
template <typename T>
struct Pitched {
  T* data;
  std::ptrdiff_t pitch;
  int width;
  int height;
  int channels;

  __device__ bool contains(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }

  __device__ T& operator()(int x, int y, int c) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    T* row = reinterpret_cast<T*>(reinterpret_cast<Byte*>(data) + y * pitch);
    return row[static_cast<std::ptrdiff_t>(x) * channels + c];
  }
};

// Where this block and this thread are in the image. A very tall image continues its block rows along z.
__device__ inline int blockLeft() {
  return static_cast<int>(blockIdx.x * blockDim.x);
}
__device__ inline int blockTop() {
  return static_cast<int>((blockIdx.z * gridDim.y + blockIdx.y) * blockDim.y);
}
__device__ inline int pixelX() {
  return blockLeft() + static_cast<int>(threadIdx.x);
}
__device__ inline int pixelY() {
  return blockTop() + static_cast<int>(threadIdx.y);
}

/// Stores `valueOf(c)` for each channel, after computing them all. The loads are then in flight together,
/// where a store between them, which might alias, would make each wait for the last.
template <typename Value>
__device__ void storePixel(Pitched<float> image, int x, int y, Value valueOf) {
  if (image.channels == 1) {
    image(x, y, 0) = valueOf(0);
    return;
  }
  const int last = image.channels - 1;  // alpha, or blue once more: a branch would hold the loads back too
  const float red = valueOf(0), green = valueOf(1), blue = valueOf(2);
#ifdef SEAMSCOPE_WATCHED  // where each load is a call
  const float alpha = last == 3 ? valueOf(3) : blue;
#else
  const float alpha = valueOf(last);
#endif
  image(x, y, 0) = red;
  image(x, y, 1) = green;
  image(x, y, 2) = blue;
  if (last == 3) image(x, y, 3) = alpha;
}

/// What sums of samples are held in.
template <typename T>
using Sum = std::conditional_t<std::is_integral_v<T>, int, float>;

/// Clamps a sum to the range of an integer type.
template <typename T>
__device__ T saturate(Sum<T> value) {
  if constexpr (std::is_integral_v<T>) value = min(max(value, 0), (1 << 8 * sizeof(T)) - 1);
  return static_cast<T>(value);
}

/// The nearest value of T; of two, the even one.
template <typename T, typename Real>
__device__ T rounded(Real value) {
  if constexpr (!std::is_integral_v<T>) {
    return static_cast<T>(value);
  } else if constexpr (sizeof(Real) == sizeof(float)) {
    return saturate<T>(__float2int_rn(value));
  } else {
    return saturate<T>(__double2int_rn(value));
  }
}

}  // namespace seamscope::KERNEL_BUILD
