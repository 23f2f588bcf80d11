#pragma once

#include "gpu/kernels/tuning/stage.cuh"

// The skeleton for filters that iterate. A block takes several steps in shared memory, over a halo that
// shrinks with each, so the image crosses the memory bus once for all of them.
namespace seamscope::KERNEL_BUILD {

/// The passes of a block over its patch and the pixels up to `reach` from it.
class Passes {
 public:
  __device__ Passes(const Stage<float>& stage, int reach)
      : stage_(stage),
        reach_(reach),
        runs_(stage.samples() + 2 * reach * stage.channels(), stage.rows() + 2 * reach) {}

  /// Stores `valueOf(at, sample, y)` in `to`, as far as `reach`. `at(dx, dy)` is the 3×3 window of `from`
  /// there, which rolls down through registers.
  template <typename Target, typename ValueOf>
  __device__ void run(Plane<float> from, Target to, int reach, ValueOf valueOf) const {
    const int channels = stage_.channels();
    runs_.forEach([&](int column, int first, int last) {
      const int sample = column - reach_ * channels;
      const int top = max(first - reach_, -reach), end = min(last - reach_, stage_.rows() + reach);
      if (sample < -reach * channels || sample >= stage_.samples() + reach * channels || top >= end) return;
      auto rows = from.downFrom(sample, top - 1);
      auto results = to.downFrom(sample, top);
      float window[3][3] = {};
      const auto roll = [&] {
        const float* row = rows.next();
#pragma unroll
        for (int i = 0; i < 3; ++i) {
          window[0][i] = window[1][i];
          window[1][i] = window[2][i];
          window[2][i] = row[(i - 1) * channels];
        }
      };
      roll();
      roll();
#pragma unroll 3
      for (int y = top; y < end; ++y) {
        roll();
        *results.next() = valueOf([&](int dx, int dy) { return window[dy + 1][dx + 1]; }, sample, y);
      }
    });
  }

 private:
  const Stage<float>& stage_;
  int reach_;
  Runs runs_;
};

}  // namespace seamscope::KERNEL_BUILD
