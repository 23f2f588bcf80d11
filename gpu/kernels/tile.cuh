#pragma once

#include "gpu/kernels/pitched.cuh"

// Sized by the launch.
extern __shared__ float sharedMemory[];

namespace seamscope::KERNEL_BUILD {

/// One channel of a block's pixels and their halo, in shared memory, addressed by image coordinates.
/// Kernels stage an image a channel at a time: all four of a 1024×1 float tile would not fit in 48 KB.
template <typename T>
class Tile {
 public:
  __device__ explicit Tile(int halo, void* memory = sharedMemory)
      : cells_(static_cast<T*>(memory)),
        left_(blockLeft() - halo),
        top_(blockTop() - halo),
        width_(static_cast<int>(blockDim.x) + 2 * halo),
        height_(static_cast<int>(blockDim.y) + 2 * halo) {}

  /// Every thread of the block must call this, also those outside the image. A barrier must follow.
  template <typename Source>
  __device__ void load(Source source) const {
    for (int row = static_cast<int>(threadIdx.y); row < height_; row += static_cast<int>(blockDim.y)) {
      for (int column = static_cast<int>(threadIdx.x); column < width_;
           column += static_cast<int>(blockDim.x)) {
        cells_[row * width_ + column] = source(left_ + column, top_ + row);
      }
    }
  }

  __device__ T operator()(int x, int y) const { return cells_[(y - top_) * width_ + (x - left_)]; }

  /// Where a second tile can start.
  __device__ T* end() const { return cells_ + width_ * height_; }

 private:
  T* cells_;
  int left_;
  int top_;
  int width_;
  int height_;
};

}  // namespace seamscope::KERNEL_BUILD
