#pragma once

#include "gpu/kernels/tuning/stage.cuh"

// The skeleton for larger windows. A thread takes a run of pixels along one axis, and slides the taps over
// it. Each sample that it loads serves the whole run, and radius and channels need not be known beforehand.
namespace seamscope::KERNEL_BUILD {

/// A patch is a multiple of this in pixels, both ways.
constexpr int slideLength = 16;

/// Calls `work(tap, window)` for each of 2·radius + 1 taps, where window[i] is from[(tap + i) · stride].
template <typename Value, int length, int largestRadius, typename T, typename Work>
__device__ void slide(const T* from, int stride, int radius, Work work) {
  // Unrolled, so no more than `length` of these are in registers at a time.
  Value line[length + 2 * largestRadius];
#pragma unroll
  for (int i = 0; i < length - 1; ++i) line[i] = static_cast<Value>(from[i * stride]);
#pragma unroll
  for (int tap = 0; tap <= 2 * largestRadius; ++tap) {
    line[tap + length - 1] = static_cast<Value>(from[(tap + length - 1) * stride]);
    work(tap, &line[tap]);
    if (tap % 2 == 0 && tap == 2 * radius) return;
  }
}

/// Folds along the rows into shared memory, and then down the columns. `fold(partial, value, tap)` takes in a
/// tap, beginning with `start`; `finish(whole, centre)` makes the result.
template <typename T, typename Value, typename Fold, typename Finish>
__device__ void foldSeparably(const Stage<T>& stage, Pitched<T> out, int radius, Value start, Fold fold,
                              Finish finish) {
  const auto foldRun = [&](const auto* from, int stride, auto store) {
    Value folded[slideLength];
#pragma unroll
    for (Value& value : folded) value = start;
    slide<Value, slideLength, 15>(from, stride, radius, [&](int tap, const Value* window) {
#pragma unroll
      for (int i = 0; i < slideLength; ++i) folded[i] = fold(folded[i], window[i], tap);
    });
#pragma unroll
    for (int i = 0; i < slideLength; ++i) store(i, folded[i]);
  };
  const int channels = stage.channels(), runsAcross = divideUp(stage.samples(), slideLength * channels);
  const int runsDown = divideUp(stage.rows(), slideLength);
  // A warp's threads take the channels of successive rows, which this pitch puts in successive banks.
  const Plane<Value> across{reinterpret_cast<Value*>(stage.end()), (runsAcross * slideLength + 1) * channels};

  forEachCell(channels * (runsDown * slideLength + 2 * radius), runsAcross, [&](int line, int run) {
    const int sample = run * slideLength * channels + line % channels, y = line / channels;
    foldRun(&stage(sample - radius * channels, y - radius), channels,
            [&](int i, Value value) { across(sample + i * channels, y) = value; });
  });
  __syncthreads();
  const auto target = stage.patchOf(out);
  forEachCell(stage.samples(), runsDown, [&](int sample, int run) {
    const int top = run * slideLength, rows = stage.rows() - top;
    foldRun(&across(sample, top), across.pitch, [&](int i, Value value) {
      if (i < rows) target(sample, top + i) = finish(value, stage(sample, top + i));
    });
  });
}

}  // namespace seamscope::KERNEL_BUILD
