#pragma once

#include "gpu/kernels/borders.cuh"
#include "gpu/kernels/dealing.cuh"
#include "gpu/kernels/hardware.cuh"
#include "gpu/kernels/plane.cuh"
#include "gpu/kernels/tile.cuh"

// Loading a tile is half of a kernel's code and slow to compile, so on the emulator all kernels call one
// copy. The tracer needs it inlined, to name the kernel's line.
#if defined(KERNEL_BUILD) && !defined(__CUDACC__) && !defined(SEAMSCOPE_TRACED)
#define CALLED_ON_EMULATOR [[gnu::noinline]]
#else
#define CALLED_ON_EMULATOR
#endif

// Tuned kernels take a row for a run of samples, in which a pixel's neighbour is `channels` further on. A
// block works on a patch of `samples` × `rows`, which is right for any number of threads.
namespace seamscope::KERNEL_BUILD {

/// A block's patch of an image in shared memory, with the pixels up to `reach` away and the border filled in.
/// So what computes from it has no case for the image's edge. core/filters/patches.cpp sizes it.
template <typename T>
class SharedTile {
 public:
  /// `samples` is a multiple of 16 bytes.
  __device__ SharedTile(Pitched<const T> image, int samples, int rows, int reach)
      : image_(image),
        left_(static_cast<std::ptrdiff_t>(blockIdx.x) * samples),
        top_(static_cast<int>(blockIdx.z * gridDim.y + blockIdx.y) * rows),
        samples_(samples),
        rows_(rows),
        reach_(reach),
        margin_(divideUp(reach * image.channels, chunk) * chunk),
        toEnd_(static_cast<int>(
            min(static_cast<long long>(image.width) * image.channels - left_, 0LL + samples + margin_))) {
    // An odd number of chunks, so that threads in different rows use different banks.
    const int pitch = (samples + 2 * margin_) | chunk;
    plane_ = {reinterpret_cast<T*>(sharedMemory) + reach * pitch + margin_, pitch};
  }

  /// Every thread of the block must call this. It ends with a barrier, and is false for a patch that lies
  /// below the image.
  __device__ bool load(Border border) const {
    if (rows() <= 0) return false;
    fill(*this, border);
    return true;
  }

  /// After a barrier, calls `work(sample, x, y)` once for each sample whose window leaves the image. Every
  /// thread of the block must call this.
  template <typename Work>
  __device__ void forEachInFrame(Work work) const {
    const int above = min(max(reach_ - top_, 0), rows());
    const int below = min(max(top_ + rows() + reach_ - image_.height, 0), rows() - above);
    if (above + below == 0 && !nearSide()) return;
    __syncthreads();
    const int band = reach_ * image_.channels;
    const int before = static_cast<int>(min(max(0LL + band - left_, 0LL), 0LL + samples()));
    const int after = min(max(samples() + band - toEnd_, 0), samples() - before);
    // The rows at the top and bottom in full, and then the sides of those between.
    const int full = (above + below) * samples(), sides = before + after;
    Cells(1, full + sides * (rows() - above - below)).forEach([&](int /*column*/, int cell) {
      const bool inFull = cell < full;
      const int width = inFull ? samples() : sides, place = inFull ? cell : cell - full;
      int sample = place % width, row = place / width;
      if (!inFull && sample >= before) sample += samples() - sides;
      row += !inFull ? above : row < above ? 0 : rows() - above - below;
      work(sample, static_cast<int>((left_ + sample) / image_.channels), top_ + row);
    });
  }

  /// Of the patch's part that is inside the image.
  __device__ int samples() const { return min(samples_, toEnd_); }
  __device__ int rows() const { return min(rows_, image_.height - top_); }
  __device__ int channels() const { return image_.channels; }
  __device__ Pitched<const T> image() const { return image_; }
  __device__ std::ptrdiff_t left() const { return left_; }
  __device__ int top() const { return top_; }
  /// Whether the left or right border is within reach.
  __device__ bool nearSide() const { return left_ < margin_ || toEnd_ < samples_ + margin_; }

  __device__ T& operator()(int sample, int y) const { return plane_(sample, y); }
  /// Its own, or one of the same shape in the shared memory that follows.
  __device__ Plane<T> plane(int number = 0) const {
    return {&plane_(0, number * (rows_ + 2 * reach_)), plane_.pitch};
  }
  /// Where the free shared memory starts.
  __device__ T* end() const { return &plane_(-margin_, rows_ + reach_); }

  /// The same patch of another image.
  template <typename Sample>
  __device__ Plane<Sample, std::ptrdiff_t> patchOf(Pitched<Sample> other) const {
    return {&other(0, top_, 0) + left_,
            static_cast<std::ptrdiff_t>(static_cast<std::size_t>(other.pitch) / sizeof(Sample))};
  }

 private:
  static constexpr int size = sizeof(T);
  static constexpr int chunk = 16 / size;

  /// The tile comes by value, so that the caller's can stay in registers.
  CALLED_ON_EMULATOR __device__ static void fill(SharedTile tile, Border border) {
    tile.copyRows(border);
    waitForCopies();
    __syncthreads();
    tile.readAhead();
    tile.fillSides(border);
  }

  /// For a tile that is all inside the image. The block copies as many whole rows at a time as it can.
  __device__ void copyInside(int chunks) const {
    const int step = max(smallQuotient(threadsInBlock(), chunks), 1),
              first = smallQuotient(rankInBlock(), chunks);
    if (first >= step) return;
#pragma unroll 1
    for (int column = rankInBlock() - first * chunks; column < chunks; column += threadsInBlock()) {
      auto from = patchOf(image_).downFrom(column * chunk - margin_, first - reach_);
      auto to = plane_.downFrom(column * chunk - margin_, first - reach_);
      from.pitch *= step;
      to.pitch *= step;
#pragma unroll 1
      for (int rest = rows_ + 2 * reach_ - first; rest > 0; rest -= 2 * step) {
        startCopy(to.next(), from.next(), 16);
        if (rest > step) startCopy(to.at, from.at, 16);
        to.next();
        from.next();
      }
    }
  }

  __device__ void copyRows(Border border) const {
    const T* patch = image_.data + left_;
    const int chunks = divideUp(samples_ + 2 * margin_, chunk);
    if (!nearSide() && top_ >= reach_ && top_ + rows_ + reach_ <= image_.height) return copyInside(chunks);
    const int first = static_cast<int>(max(0LL - left_, 0LL - margin_));
    Cells(chunks, rows_ + 2 * reach_).forEach([&](int column, int row) {
      const int sample = column * chunk - margin_;
      const int y = borderIndex(top_ + row - reach_, image_.height, border);
      const int count = y < 0 || sample < first ? 0 : min(max(toEnd_ - sample, 0), 0 + chunk);
      const T* from = count == 0 ? patch : patch + y * (image_.pitch / size) + sample;
      startCopy(&plane_(sample, row - reach_), from, count * size);
    });
  }

  /// Blocks load together and then compute together, and the bus would be idle meanwhile. So each asks for as
  /// much as a patch holds, from where later blocks will load.
  __device__ void readAhead() const {
    if (threadIdx.x + threadIdx.y > 0) return;
    const int bytes = samples_ * rows_ * size;
    // On an H100, 4 MB gains less and 16 MB nothing. Small patches of floats are done soonest.
    const int ahead = (size == 4 && bytes <= 12 << 10 ? 6 : 8) << 20;
    const long long from = top_ * image_.pitch + 1LL * blockIdx.x * bytes + ahead;
    const long long rest = image_.height * image_.pitch - from;
    if (rest > 0)
      prefetch(reinterpret_cast<const u8*>(image_.data) + from, static_cast<int>(min(rest, 0LL + bytes)));
  }

  __device__ void fillSides(Border border) const {
    if (border == Constant || !nearSide()) return;
    const int channels = image_.channels, band = reach_ * channels;
    Cells(2 * band, rows_ + 2 * reach_).forEach([&](int column, int row) {
      const bool before = column < band;
      const long long sample = column - band + (before ? -left_ : toEnd_);
      if (sample < -margin_ || sample >= samples_ + margin_) return;
      const int pixel = smallQuotient(column, channels), x = pixel - reach_ + (before ? 0 : image_.width);
      plane_(static_cast<int>(sample), row - reach_) =
          image_(borderIndex(x, image_.width, border),
                 borderIndex(top_ + row - reach_, image_.height, border), column - pixel * channels);
    });
    __syncthreads();
  }

  Pitched<const T> image_;
  std::ptrdiff_t left_;
  int top_;
  int samples_;
  int rows_;
  int reach_;
  int margin_;
  /// The samples up to the row's end, or to the margin's.
  int toEnd_;
  Plane<T> plane_;
};

}  // namespace seamscope::KERNEL_BUILD
