#pragma once

#include "gpu/kernels/hardware.cuh"

// Shares a rectangle of work among a block's threads, however many they are and however they are arranged.
namespace seamscope::KERNEL_BUILD {

/// For numbers below 2^20, in a quarter of the instructions that `/` takes.
__device__ inline int smallQuotient(int dividend, int divisor) {
  return static_cast<int>(quickQuotient(static_cast<float>(dividend) + 0.5F, static_cast<float>(divisor)));
}

/// For a total that is not negative.
__device__ inline int divideUp(int total, int part) {
  return static_cast<int>(static_cast<unsigned>(total + part - 1) / static_cast<unsigned>(part));
}

__device__ inline int threadsInBlock() {
  return static_cast<int>(blockDim.x * blockDim.y);
}

__device__ inline int rankInBlock() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

/// Cells, dealt out row by row.
class Cells {
 public:
  __device__ Cells(int columns, int rows)
      : columns_(columns),
        rows_(rows),
        firstRow_(smallQuotient(rankInBlock(), columns)),
        rowStep_(smallQuotient(threadsInBlock(), columns)) {}

  /// Calls `work(column, row)` for this thread's.
  template <typename Work>
  __device__ void forEach(Work work) const {
#pragma unroll 1
    for (int row = firstRow_, column = rankInBlock() - row * columns_; row < rows_;) {
      work(column, row);
      column += threadsInBlock() - rowStep_ * columns_;
      row += rowStep_;
      if (column >= columns_) column -= columns_, ++row;
    }
  }

 private:
  int columns_;
  int rows_;
  int firstRow_;
  int rowStep_;
};

/// Columns, cut into the longest runs that keep all threads busy.
class Runs {
 public:
  __device__ Runs(int columns, int rows)
      : rows_(rows),
        length_(smallQuotient(rows - 1, max(smallQuotient(threadsInBlock(), columns), 1)) + 1),
        cells_(columns, smallQuotient(rows - 1, length_) + 1) {}

  /// Calls `work(column, top, end)` for this thread's.
  template <typename Work>
  __device__ void forEach(Work work) const {
    cells_.forEach(
        [&](int column, int run) { work(column, run * length_, min((run + 1) * length_, rows_)); });
  }

 private:
  int rows_;
  int length_;
  Cells cells_;
};

}  // namespace seamscope::KERNEL_BUILD
