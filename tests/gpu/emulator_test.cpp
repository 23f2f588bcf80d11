// CUDA's execution model, on both of the emulator's schedulers.
#include <gtest/gtest.h>

#include "gpu/emulator/fast_scheduler.hpp"
#include "gpu/emulator/seeded_scheduler.hpp"

// Last, since it defines CUDA's keywords as macros.
#include "gpu/emulator/cuda_language.hpp"

namespace seamscope::emulator {
namespace {

class Emulator : public testing::TestWithParam<bool> {
 protected:
  static inline std::vector<unsigned> memory;

  static void launch(void (*kernel)(const void* const*), Extent grid, Extent block) {
    memory.assign(grid.count() * block.count(), 0);
    const Launch planned{"", grid, block};
    const BoundLaunch bound{&planned};
    const KernelCall call({.runThread = kernel}, bound);
    std::mt19937_64 random(1);
    SeededScheduler seeded({call, bound}, random);
    FastScheduler fast(call);
    for (std::uint64_t each = 0; each < call.blocks(); ++each)
      GetParam() ? void(seeded.runBlock(each)) : fast.runBlock(each);
  }
};
INSTANTIATE_TEST_SUITE_P(, Emulator, testing::Bool(),
                         [](const auto& each) { return each.param ? "seeded" : "fast"; });

TEST_P(Emulator, RunsEveryThreadOfAThreeDimensionalGridOnce) {
  launch(
      [](const void* const*) {
        const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        ++memory.at(block * blockDim.x * blockDim.y * blockDim.z + thread);
      },
      {2, 3, 4}, {5, 3, 7});
  EXPECT_EQ(memory, std::vector<unsigned>(24 * 105, 1));
}

TEST_P(Emulator, BarriersOrderAReductionInSharedMemory) {
  launch(
      [](const void* const*) {
        __shared__ unsigned sums[1024];
        sums[threadIdx.x] = threadIdx.x + blockIdx.x;
        for (unsigned half = 512; half > 0; half /= 2) {
          __syncthreads();
          if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
        }
        if (threadIdx.x == 0) memory[blockIdx.x] = sums[0];
      },
      {2}, {1024});
  EXPECT_EQ(memory[0], 1023 * 512);
  EXPECT_EQ(memory[1], 1023 * 512 + 1024);
}

TEST_P(Emulator, ThreadsThatReturnDoNotHoldABarrierUp) {
  launch(
      [](const void* const*) {
        __shared__ unsigned values[70];
        values[threadIdx.x] = threadIdx.x;
        if (threadIdx.x % 3 != 1) return;
        __syncthreads();
        memory[threadIdx.x] = values[69 - threadIdx.x];
      },
      {1}, {70});
  for (unsigned thread = 0; thread < 70; ++thread)
    EXPECT_EQ(memory[thread], thread % 3 == 1 ? 69 - thread : 0);
}

TEST(EmulatedArithmetic, ConvertsFloatsAsAGpuDoes) {
  EXPECT_EQ(__float2int_rz(NAN), 0);
  EXPECT_EQ(__float2int_rz(1e20F), INT32_MAX);
  EXPECT_EQ(__float2int_rz(-INFINITY), INT32_MIN);
  EXPECT_EQ(__float2int_rz(-2.9F), -2);
  EXPECT_EQ(__float2int_rn(2.5F), 2);
  EXPECT_EQ(max(NAN, 1.0F), 1);
  EXPECT_EQ(min(1.0F, NAN), 1);
}

}  // namespace
}  // namespace seamscope::emulator
