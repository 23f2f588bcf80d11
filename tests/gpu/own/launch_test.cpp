// Blocks and grids: guessed from the kernel, read from the file's own launch, or typed.
#include "core/check/sweep.hpp"
#include "tests/gpu/own/own_kernels.hpp"

namespace seamscope::test {
namespace {

using testing::AllOf;

class Launches : public OwnKernels {
 protected:
  /// The inverting kernel, on lines 2 to 5, and a main() of these statements on line 6.
  Outcome launchedBy(const std::string& statements, Options options = {}) {
    return run(std::string(invertKernel) + "\nint main() { cv::Mat m = load(); " + statements + " }",
               against(inverted(image), std::move(options)));
  }
};
RUN_ON_EACH_DEVICE(Launches);

TEST_P(Launches, TilesThatOverlapGetTheirBlockAndEnoughBlocks) {
  const std::string source = R"(
#define TILE_W 12
#define BLOCK_W (TILE_W + 2)
__global__ void k(const uchar* in, uchar* out, int w, int h) {
  __shared__ uchar tile[BLOCK_W][BLOCK_W];
  int tx = threadIdx.x, ty = threadIdx.y, bx = blockIdx.x, by = blockIdx.y;
  int x = bx * TILE_W + tx - 1, y = by * TILE_W + ty - 1;
  if (x >= 0 && x < w && y >= 0 && y < h) tile[ty][tx] = in[y * w + x];
  else tile[ty][tx] = 0;  // a ghost cell
  __syncthreads();
  if (tx < 1 || ty < 1 || tx > TILE_W || ty > TILE_W || x >= w || y >= h) return;
  int sum = 0;
  for (int i = 0; i < 9; ++i) sum += tile[ty + i / 3 - 1][tx + i % 3 - 1];
  out[y * w + x] = sum / 9;
})";
  EXPECT_THAT(run(source, against(boxBlurred(image, true))),
              AllOf(IsExact(), Reports("7×5 blocks of 14×14 threads"),
                    Reports("your own launch code was not checked")));
}

TEST_P(Launches, AFixedTileOrLaunchBoundsSuggestTheBlock) {
  const std::string tiled = R"(
constexpr int across = 32, down = 4, halo = 1;
__global__ void k(const uchar* in, uchar* out, int w, int h) {
  __shared__ uchar tile[down + 2 * halo][across + 2 * halo];
  int left = blockIdx.x * blockDim.x, top = blockDim.y * blockIdx.y;
  for (int v = threadIdx.y; v < down + 2; v += down)
    for (int u = threadIdx.x; u < across + 2; u += across) tile[v][u] = in[min(max(top + v - 1, 0), h - 1) * w + min(max(left + u - 1, 0), w - 1)];
  __syncthreads();
  int sum = 0;
  for (int i = 0; i < 9; ++i) sum += tile[threadIdx.y + i / 3][threadIdx.x + i % 3];
  if (left + threadIdx.x < w && top + threadIdx.y < h) out[(top + threadIdx.y) * w + left + threadIdx.x] = sum / 9;
})";
  EXPECT_THAT(run(tiled, against(boxBlurred(image))), AllOf(IsExact(), Reports("32x4 blocks")));
  const std::string bounded =
      "__global__ void __launch_bounds__(128, 2) k(uchar* image, int width, int height) { PIXEL image[y * "
      "width + x] ^= 255; }";
  EXPECT_THAT(run(bounded, against(inverted(image))), AllOf(IsExact(), Reports("16x8 blocks")));
  EXPECT_THAT(run(bounded, {"--block", "16x16"}),
              Reports("16×16 is 256 threads; this kernel's __launch_bounds__ allows 128"));
}

TEST_P(Launches, AHaloInABareSizeAndRowsTakenInTurnAreNotPartOfTheBlock) {
  const std::string head = "__global__ void k(const float* a, float* b, int width, int height) { ";
  EXPECT_THAT(run(head + "__shared__ float t[18][18]; PIXEL t[threadIdx.y + 1][threadIdx.x + 1] = a[y * "
                         "width + x]; if (threadIdx.x == 0) t[threadIdx.y + 1][0] = 0; "
                         "b[y * width + x] = t[threadIdx.y + 1][threadIdx.x + 1]; }"),
              AllOf(IsExact(), Reports("16x16 blocks")));
  EXPECT_THAT(run(head + "__shared__ float t[32][33]; int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y "
                         "* 32 + threadIdx.y; for (int j = 0; j < 32; j += 8) "
                         "if (x < width && y + j < height) b[(y + j) * width + x] = t[threadIdx.y + "
                         "j][threadIdx.x] = a[(y + j) * width + x]; }"),
              AllOf(IsExact(), Reports("32x8 blocks")));
  EXPECT_THAT(run(head + "int x = blockIdx.x * blockDim.x * 2 + threadIdx.x, y = blockIdx.y * blockDim.y + "
                         "threadIdx.y; for (int u = x; u <= x + 16; u += 16) "
                         "if (u < width && y < height) b[y * width + u] = 1; }"),
              AllOf(IsExact(), Reports("it relies on its own block")));
}

TEST_P(Launches, OtherWaysOfCoveringTheImageAreRecognised) {
  for (const auto& [body, launch] : std::vector<std::pair<std::string, std::string>>{
           {"int row = blockIdx.x * blockDim.x + threadIdx.x, col = blockIdx.y * blockDim.y + threadIdx.y; "
            "if (row < height && col < width) FLIP(row * width + col);",
            "4×5 blocks of 16×16"},
           {"int y = blockIdx.y * blockDim.y + threadIdx.y; for (int i = 0; i < 4; ++i) { int x = blockIdx.x "
            "* blockDim.x * 4 + i * blockDim.x + threadIdx.x; if (x < width && y < height) FLIP(y * width + "
            "x); }",
            "2×4 blocks of 16×16"},
           {"int i = threadIdx.x + blockDim.x * blockIdx.x; if (i < width * height) FLIP(i);",
            "16×1 blocks of 256×1"},
           {"int y = blockIdx.x; for (int x = threadIdx.x; x < width; x += blockDim.x) FLIP(y * width + x);",
            "53×1 blocks of 256×1"},
           {"FLIP(blockIdx.y * width + blockIdx.x);", "75×53 blocks of 1×1"}}) {
    const std::string source =
        "#define FLIP(i) dst[i] = 255 - src[i]\n__global__ void k(const uchar* src, uchar* dst, int width, "
        "int height) {" +
        body + "}";
    EXPECT_THAT(run(source, against(inverted(image))), AllOf(IsExact(), Reports(launch)));
  }
}

TEST_P(Launches, ColumnMajorIndexingAndGhostCellsRunAsTheyAreTyped) {
  // Its columns are the image's rows, so it is given the sizes the other way round.
  const std::string columns = R"(__global__ void k(const float* u, float* v, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < rows && j < cols) v[i + j * rows] = u[min(i + 1, rows - 1) + j * rows];
})";
  const Image shifted = pictureOf(
      image.layout(), [&](int x, int y, int /*channel*/) { return image.at(std::min(x + 1, 74), y); });
  EXPECT_THAT(run(columns, against(shifted, {"--args", "in, out, width, height"})), IsExact());
  EXPECT_TRUE(run(columns, against(shifted)).isDefect());

  const std::string interior = R"(__global__ void k(const int* u, int* v, int width, int height) { PIXEL
  int sum = 0;
  for (int i = 0; i < 9; ++i) sum += u[(y + i / 3) * (width + 2) + x + i % 3];
  v[(y + 1) * (width + 2) + x + 1] = sum / 9;
})";
  EXPECT_THAT(run(interior, against(boxBlurred(image), {"--args", "in, out, width - 2, height - 2"})),
              Reports("a frame 1 deep"));
  EXPECT_THAT(run(interior, against(boxBlurred(image),
                                    {"--args", "in, out, width - 2, height - 2", "--ignore-border", "1"})),
              IsExact());
}

TEST_P(Launches, NoBoundsGuardIsAFaultOnlyWhereTheBlocksOverhang) {
  const std::string source = R"(__global__ void k(const uchar* src, uchar* dst, int width) {
  int i = (blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x;
  dst[i] = src[i];
})";
  EXPECT_THAT(run(source, against(image)),
              AllOf(Reports("out-of-bounds (proven)  kernel.cu:3 writes dst[x=0, y=53]"),
                    Reports("The kernel changed 828 bytes")));
  image = noise({64, 48});
  EXPECT_THAT(run(source), AllOf(IsExact(), Reports("8×8 blocks")));
}

TEST_P(Launches, OneBlockARowWithTheSizeInAMacro) {
  const std::string kernel = R"(#ifndef N
#define N 96
#endif
__global__ void k(const float* a, float* b) { int i = blockIdx.x * N + threadIdx.x; b[i] = 255 - a[i]; }
)";
  const std::string host = "int main() { k<<<N, N>>>(a, b); }";
  EXPECT_THAT(refusal(kernel + host, against(image)),
              HasSubstr("takes no size, and is written for N = 96, but the image is 75×53"));
  EXPECT_THAT(run(kernel + host), AllOf(IsExact(), Reports("the image was cut or repeated to 96×96")));
  image = noise({96, 96});
  EXPECT_THAT(run(kernel + host, against(inverted(image))),
              AllOf(IsExact(), Reports("96×1 blocks of 96×1 threads, as launched on line 5")));
  EXPECT_THAT(run(kernel, against(inverted(image))), IsExact());
  image = noise({40, 70});
  EXPECT_THAT(run(kernel + host, against(inverted(image), {"-DN=40"})),
              AllOf(IsExact(), Reports("constant grid of 40×1 blocks, which is too small")));
}

TEST_P(Launches, MistakesInTheFilesLaunchAreCaughtAsWrittenAndCorrected) {
  for (const auto& [statements, cause] : std::vector<std::pair<std::string, std::string>>{
           {"dim3 b(256, 256), g((m.cols + b.x - 1) / b.x, (m.rows + b.y - 1) / b.y); invert<<<g, b>>>(s, d, "
            "m.cols, m.rows);",
            "launch-failed"},
           {"int a = m.cols, z = m.rows; const int T = 8; invert<<<dim3(a / T, z / T), dim3{T, T}>>>(s, d, "
            "a, z);",
            "unwritten"},
           {"int p, q; read(&p, &q); dim3 b(16, 16), g; g.x = ceil(p / 16); g.y = ceil(q / 16.0); "
            "invert<<<g, b, 0, stream>>>(s, d, p, q);",
            "unwritten"},
           {"invert<<<dim3(75 / 16, 53 / 16), dim3(16, 16)>>>(s, d, 75, 53);", "unwritten"}}) {
    const Outcome outcome = launchedBy(statements);
    EXPECT_EQ(firstCause(outcome), cause) << textReport(outcome);
    EXPECT_THAT(outcome,
                AllOf(Reports("as launched on line 6"), Reports("A corrected launch of invert: --block")));
    const Correction fixed = outcome.kernel->steps[0].correction.value();
    EXPECT_THAT(launchedBy(statements, {"--block", blockText(fixed.block), "--grid", fixed.grid}), IsExact());
  }
  EXPECT_THAT(launchedBy("invert<<<dim3(9, 9), dim3(16, 16)>>>(s, d, m.rows, m.cols);"),
              AllOf(Reports("width=height, height=width"), Reports("are the two sizes swapped?")));
  EXPECT_THAT(launchedBy("dim3 b = (16, 16); invert<<<((m.cols + 15) / 16, (m.rows + 15) / 16), b>>>(s, d, "
                         "m.cols, m.rows);"),
              Reports("4×1 blocks of 16×1 threads, as launched"));
  EXPECT_THAT(launchedBy("invert<<<best(), 1>>>(s, s, m.cols, m.rows);"), Reports("src=inout, dst=inout"));
}

TEST_P(Launches, WhatIsNotTheKernelsFaultIsANote) {
  for (const auto& [statements, note] : std::vector<std::pair<std::string, std::string>>{
           {"dim3 b(8, 8); invert<<<dim3(divUp(m.cols, b.x), divUp(m.rows, b.y)), b>>>(s, d, m.cols, "
            "m.rows);",
            "10×7 blocks of 8×8 threads, as launched"},
           {"invert<<<dim3(2, 2), dim3(16, 16)>>>(s, d, m.cols, m.rows);",
            "constant grid of 2×2 blocks, which is too small for this image"},
           {"dim3 g(m.cols / 16, m.rows / 16); if (m.cols % 16) g.x++; invert<<<g, dim3(16, 16)>>>(s, d, "
            "m.cols, m.rows);",
            "so it was not checked"},
           {"int n = m.cols / 16; if (odd) { n = n + 1; } invert<<<dim3(n, m.rows), dim3(16, 16)>>>(s, d, "
            "m.cols, m.rows);",
            "so it was not checked"},
           {"if (m.cols % 16 == 0) invert<<<dim3(m.cols / 16, 4), dim3(16, 16)>>>(s, d, m.cols, m.rows); "
            "else invert<<<g, b>>>(s, d, m.cols, m.rows);",
            "so it was not checked"},
           {"cudaMemset(d, 0, n); invert<<<best(), 1>>>(s, d, m.cols, m.rows);", "dst=zeroed"},
           {"cudaMalloc(&d, 5);", "The file has host code, but it never launches invert."},
           {"uchar* s = (uchar*)malloc(9); invert<<<best(), 1>>>(s, d, m.cols, m.rows);",
            "kernel.cu:6 hands the kernel s for src, which is host memory"},
           {"invert<<<best(), 1>>>(m.data, d, m.cols, m.rows);", "hands the kernel m.data for src"}})
    EXPECT_THAT(launchedBy(statements), AllOf(IsExact(), Reports(note)));
  EXPECT_THAT(
      launchedBy("uchar* s; cudaMalloc(&s, 9); cv::cuda::GpuMat g; invert<<<best(), 1>>>(s, g.data, 1, 1);"),
      Not(Reports("host memory")));
}

TEST_P(Launches, ValuesAndTablesAreTakenFromTheHostCode) {
  const std::string source = R"(__constant__ int scale[2];
__global__ void k(const uchar* src, uchar* dst, const float* weights, int width, int height, int top) {
  extern __shared__ float cells[];
  PIXEL
  float& cell = cells[threadIdx.y * blockDim.x + threadIdx.x];
  cell = src[y * width + x] * weights[1] * scale[1];
  dst[y * width + x] = top - cell;
}
int up(int a, int b) { return (a + b - 1) / b; }
void host(int w, int h) {
  const int most = 255, factors[] = {0, 4};
  float h_weights[2] = {1, 1.0f / 4};
  CHANGE
  cudaMemcpy(d_weights, h_weights, sizeof(h_weights), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(scale, factors, sizeof(factors));
  dim3 block(32, 2);
  k<<<dim3(up(w, block.x), up(h, block.y)), block, block.x * block.y * sizeof(float)>>>(s, d, d_weights, w, h, most);
})";
  EXPECT_THAT(run(source, against(inverted(image), {"-DCHANGE="})),
              AllOf(IsExact(), Reports("with 256 bytes shared, as launched")));
  EXPECT_THAT(run(source, against(inverted(image), {"-DCHANGE=", "--block", "32x8"})),
              AllOf(IsExact(), Reports("3×7 blocks of 32×8 threads with 1,024 bytes")));
  EXPECT_THAT(refusal(source, against(image, {"-DCHANGE=normalize(h_weights);"})),
              HasSubstr("needs a value for weights"));
}

TEST_P(Launches, ATypedGridFollowsEachBlockOfASweep) {
  image = noise({64, 48});
  writeFile(folder / "kernel.cu", withPixelMacro(invertKernel));
  Sweeper sweeper(jobFor(against(inverted(image), {"--kernel", folder / "kernel.cu", "--grid",
                                                   "width / bx, height / by", "--runs", "3"})));
  Progress progress;
  for (const auto& [block, cause] :
       {std::pair{BlockSize{16, 16}, ""}, {{32, 32}, "unwritten"}, {{128, 1}, "launch-failed"}}) {
    SweptBlock swept;
    sweeper.run({block}, sweepTools(), progress, [&](SweptBlock done) { swept = std::move(done); });
    EXPECT_EQ(firstCause(swept.outcome), cause);
    if (!swept.finished()) continue;
    EXPECT_EQ(swept.outcome.variation.runs, 3);
    EXPECT_GT(swept.outcome.performance.value().time.median, 0);
    EXPECT_EQ(swept.outcome.performance->occupancy.has_value(), !emulated());
  }
}

}  // namespace
}  // namespace seamscope::test
