#pragma once

#include "gpu/kernels/tuning/stage.cuh"

// The skeleton for filters that iterate. A block takes several steps in shared memory, over a halo that
// shrinks with each, so the image crosses the memory bus once for all of them.
namespace seamscope::KERNEL_BUILD {

/// Calls `work(at, sample, y)` for the patch and the pixels up to `reach` from it. `at(dx, dy)` is the 3×3
/// window of `from` there, which rolls down through registers.
template <typename Work>
__device__ void forEachWindow(const Stage<float>& stage, Plane<float> from, int reach, Work work) {
  const int channels = stage.channels();
  forEachRun(stage.samples() + 2 * reach * channels, stage.rows() + 2 * reach,
             [&](int column, int top, int end) {
               const int sample = column - reach * channels;
               float window[3][3] = {};
               const auto rollTo = [&](int y) {
#pragma unroll
                 for (int i = 0; i < 3; ++i) {
                   window[0][i] = window[1][i];
                   window[1][i] = window[2][i];
                   window[2][i] = from(sample + (i - 1) * channels, y + 1);
                 }
               };
               rollTo(top - reach - 2);
               rollTo(top - reach - 1);
#pragma unroll 3
               for (int y = top - reach; y < end - reach; ++y) {
                 rollTo(y);
                 work([&](int dx, int dy) { return window[dy + 1][dx + 1]; }, sample, y);
               }
             });
}

}  // namespace seamscope::KERNEL_BUILD
