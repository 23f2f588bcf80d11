// What each line's accesses cost. The expected counts follow from the kernels by hand.
#include <regex>

#include "core/check/memory_count.hpp"
#include "core/memory/advice.hpp"
#include "core/memory/totals.hpp"
#include "core/report/sweep_memory.hpp"
#include "tests/gpu/own/own_kernels.hpp"

namespace seamscope::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using enum LineCost::Access;
using enum PixelType;

class MemoryCosts : public OwnKernels {
 protected:
  MemoryCosts() { image = noise({64, 64, 1, F32}); }

  const KernelCost& count(const Outcome& outcome, std::uint64_t budget = memoryBudget) {
    Progress progress;
    cost = memoryCostOf(outcome, device(), progress, budget);
    if (cost->kernels.empty()) throw Error(cost->gaps.at(0));
    return cost->kernels.back();
  }
  const KernelCost& count(const std::string& source, const std::string& block) {
    return count(run(source, {"--block", block}));
  }
  /// Its requests, and its transactions.
  std::pair<double, double> on(int number, LineCost::Access access, bool shared = false) const {
    for (const LineCost& line : cost->kernels.back().lines) {
      if (line.place.line == number && line.access == access && line.shared == shared)
        return {line.counts.requests, line.counts.transactions};
    }
    return {};
  }
  static std::pair<double, double> are(double requests, double transactions) {
    return {requests, transactions};
  }

  std::shared_ptr<const MemoryCost> cost;
};
RUN_ON_EACH_DEVICE(MemoryCosts);

constexpr const char* transposeInTile = R"(
__global__ void transpose(const float* in, float* out, int width, int height) {
  __shared__ float tile[32][32 + PAD];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * width + left + threadIdx.x];
  __syncthreads();
  out[(left + threadIdx.y) * height + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
})";

TEST_P(MemoryCosts, AColumnWalkIsToldToExchangeItsAxesAndIsNoDefect) {
  const Outcome outcome = run(R"(
__global__ void copy(const float* in, float* out, int width, int height) {
  int y = blockIdx.y * blockDim.x + threadIdx.x, x = blockIdx.x * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y * width + x] = in[y * width + x];
})",
                              {"--block", "32x32"});
  const KernelCost& kernel = count(outcome);
  EXPECT_THAT(outcome, IsNoDefect());
  EXPECT_EQ(on(4, Load), are(128, 128 * 32));
  EXPECT_EQ(kernel.lines[0].counts.fewest, 128 * 4);
  EXPECT_EQ(kernel.fetchesPerPixel, 1);
  EXPECT_THAT(
      adviceOn(kernel),
      ElementsAre(AllOf(HasSubstr("line 4 takes 32 sectors, where 4 would do: a warp walks down a column"),
                        HasSubstr("Exchange x and y"), HasSubstr("12% of the sectors"))));
}

TEST_P(MemoryCosts, ANaiveTransposeIsNotToldToExchangeItsAxes) {
  const KernelCost& kernel = count(R"(
__global__ void transpose(const float* in, float* out, int width, int height) {
  PIXEL
  out[x * height + y] = in[y * width + x];
})",
                                   "32x32");
  EXPECT_EQ(on(4, Load), are(128, 128 * 4));
  EXPECT_EQ(on(4, Store), are(128, 128 * 32));
  EXPECT_THAT(adviceOn(kernel),
              ElementsAre(AllOf(HasSubstr("would not help"), Not(HasSubstr("Exchange x")))));
}

TEST_P(MemoryCosts, PaddingIsAdvisedWhereItEndsTheConflictsAndThenNothingIs) {
  EXPECT_THAT(adviceOn(count(run(transposeInTile, {"--block", "32x32", "-D", "PAD=0"}))),
              ElementsAre(AllOf(HasSubstr("line 7 takes 32 passes, where 1 would do"),
                                HasSubstr("Pad the rows of tile from 32 to 33 elements"))));
  EXPECT_EQ(on(5, Store, true), are(128, 128));
  EXPECT_EQ(on(7, Load, true), are(128, 128 * 32));
  EXPECT_THAT(adviceOn(count(run(transposeInTile, {"--block", "32x32", "-D", "PAD=1"}))), IsEmpty());
  EXPECT_EQ(on(7, Load, true), are(128, 128));
}

TEST_P(MemoryCosts, LanesPartAtABranchAndMeetAgainAfterIt) {
  const KernelCost& kernel = count(R"(
__global__ void parts(const float* in, float* out, int width, int height) {
  PIXEL
  float sum = 0;
  for (int k = 0; k < width / 16; ++k) {
    if (threadIdx.x % 4 == k) sum += in[y * width + x];
  }
  for (int row = 0; row < height / 32; ++row) {
    for (int k = threadIdx.x; k < 34; k += 32) sum += in[row * width + k];
  }
  if (threadIdx.x >= 16) {
    sum += in[x];
    if (sum == -1) return;
  }
  out[y * width + x] = sum > -100;
})",
                                   "32x4");
  EXPECT_EQ(on(6, Load), are(128 * 4, 128 * 16));
  EXPECT_EQ(kernel.lines[0].counts.activeShare(), 0.25);
  EXPECT_EQ(on(9, Load), are(128 * 4, 128 * 10));
  EXPECT_EQ(on(12, Load), are(128, 128 * 2));
  EXPECT_EQ(on(15, Store), are(128, 128 * 4));
}

TEST_P(MemoryCosts, AVectorIsOneRequestUnlessItHasThreeFields) {
  const std::string source = R"(
__global__ void swap(const PIXELS* in, PIXELS* out, int width, int height) {
  PIXEL
  PIXELS pixel = in[y * width + x];
  pixel.x = pixel.y + pixel.z - pixel.x;
  out[y * width + x] = pixel;
})";
  for (const auto& [type, channels, requests, sectors] :
       {std::tuple{"uchar4", 4, 1, 4}, {"uchar3", 3, 3, 9}, {"float4", 4, 1, 16}, {"float3", 3, 3, 36}}) {
    image = noise({64, 64, channels, *type == 'f' ? F32 : U8});
    count(std::regex_replace(source, std::regex("PIXELS"), type), "32x4");
    EXPECT_EQ(on(4, Load), are(128 * requests, 128 * sectors)) << type;
    EXPECT_EQ(on(6, Store), are(128 * requests, 128 * sectors)) << type;
  }
}

TEST_P(MemoryCosts, ConstantsAndTexturesAreNoGlobalLoads) {
  count(R"(
__constant__ float gains[2] = {1, 2};
__global__ void sample(cudaTextureObject_t in, float* out, int width, int height) {
  PIXEL
  out[y * width + x] = gains[x % 2] * tex2D<float>(in, x, y);
})",
        "32x4");
  EXPECT_EQ(cost->kernels[0].lines.size(), 1U);
  EXPECT_EQ(on(5, Store), are(128, 128 * 4));
  EXPECT_THAT(cost->gaps, ElementsAre(HasSubstr("textures")));
}

TEST_P(MemoryCosts, ALaunchHasItsHaloAndItsIdleThreads) {
  image = noise({75, 53});
  const KernelCost& plain = count(check(jobOf("box/plain", image, {16, 16}, {"radius=1"})));
  EXPECT_DOUBLE_EQ(plain.fetchesPerPixel, 9);
  EXPECT_EQ(plain.idleThreads, 80 * 64 - 75 * 53);
  const KernelCost& tiled = count(check(jobOf("sobel/tiled", image, {16, 16})));
  EXPECT_DOUBLE_EQ(tiled.fetchesPerPixel, 5 * 4 * 18 * 18 / (75.0 * 53));
  EXPECT_EQ(tiled.idleThreads, 80 * 64 - 75 * 53);
}

TEST_P(MemoryCosts, ASampleOfTheBlocksComesWithinAPercentOfAll) {
  const Outcome outcome = check(jobOf("sobel/plain", noise({501, 303}), {13, 7}));
  const KernelCost all = count(outcome, UINT64_MAX);
  const KernelCost& some = count(outcome, quickMemoryBudget);
  EXPECT_EQ(all.blocksCounted, all.blocks);
  EXPECT_LT(some.blocksCounted, all.blocks / 4);
  EXPECT_NEAR(some.idleThreads, all.idleThreads, 1e-6);
  ASSERT_EQ(some.lines.size(), all.lines.size());
  for (std::size_t line = 0; line < all.lines.size(); ++line) {
    EXPECT_NEAR(some.lines[line].counts.requests / all.lines[line].counts.requests, 1, 0.01);
    EXPECT_NEAR(some.lines[line].counts.transactions / all.lines[line].counts.transactions, 1, 0.01);
  }
}

TEST_P(MemoryCosts, TheSmallestSampleMeetsEveryPlaceInASector) {
  for (const BlockSize block : {BlockSize{13, 7}, {8, 32}}) {
    const Outcome outcome = check(jobOf("erode/plain", noise({420, 160, 3}), block));
    const auto sectorsWith = [&](std::uint64_t budget) {
      count(outcome, budget);
      return MemoryTotals(*cost).global().transactions;
    };
    EXPECT_NEAR(sectorsWith(0) / sectorsWith(UINT64_MAX), 1, 0.03) << block.width;
  }
}

TEST_P(MemoryCosts, AFiltersWeightsDecideWhatItLoads) {
  const Job job =
      jobOf("convolution/plain", noise({320, 240}), {32, 8}, {"weights=[0, 1, 0; 1, 1, 1; 0, 1, 0]"});
  EXPECT_DOUBLE_EQ(count(check(job)).fetchesPerPixel, 5);
}

TEST_P(MemoryCosts, ASweepSaysWhyOneBlockReadsMore) {
  image = noise({128, 64});
  const Sweep sweep = sweepOver(run(invertKernel).job, {{8, 8}, {32, 8}, {8, 32}, {64, 32}});
  EXPECT_EQ(sweepMemorySummary(sweep),
            "8×32 reads 4 times the sectors of 32×8: a warp covers four short rows.");
  EXPECT_THAT(sweepMemoryTable(sweep)[2], ElementsAre("32×8", "512", "1.0", "1.0", "100%", "1.00", "0%"));
  EXPECT_THAT(sweep[3].outcome.memory->gaps, ElementsAre(HasSubstr("refused")));
}

}  // namespace
}  // namespace seamscope::test
