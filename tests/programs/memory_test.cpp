// --memory on the command line, for kernel files, sweeps, whole programs and their captures.
#include "tests/programs/program_test.hpp"

namespace seamscope::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;

constexpr const char* gatherProgram = R"(#include <vector>
__global__ void scatter(int* places) {
  places[blockIdx.x * 64 + threadIdx.x] = threadIdx.x * 64 + blockIdx.x;
}
__global__ void gather(const float* in, const int* places, float* out) {
  const int place = places[blockIdx.x * 64 + threadIdx.x];
  out[blockIdx.x * 64 + threadIdx.x] = in[place];  // <b>
}
int main() {
  float *in, *out;
  int* places;
  cudaMalloc(&in, 4 * 4096), cudaMalloc(&out, 4 * 4096), cudaMalloc(&places, 4 * 4096);
  cudaMemset(in, 0, 4 * 4096);
  scatter<<<64, 64>>>(places);
  for (int pass = 0; pass < 3; ++pass) gather<<<64, 64>>>(in, places, out);
  return cudaDeviceSynchronize();
}
)";

/// Each row's line, access, requests and transactions.
json rowsOf(const json& document) {
  json rows;
  for (const json& row : document.at("memory")) {
    EXPECT_EQ(row.at("space"), "global");
    rows.push_back({row.at("line"), row.at("access"), row.at("requests"), row.at("transactions")});
  }
  return rows;
}

using MemoryCommand = ProgramTest;

TEST_F(MemoryCommand, AProgramsLaunchesAreCountedOnWhatEarlierOnesWrote) {
  write("gather.cu", gatherProgram);
  const JudgedProgram run = judge({"run", "gather.cu", "--memory", "--save", "g.seam", "--report", "g.html"});
  EXPECT_EQ(run.status, 0);
  const json expected{
      {3, "store", 128, 512}, {6, "load", 384, 1536}, {7, "load", 384, 12288}, {7, "store", 384, 1536}};
  EXPECT_EQ(rowsOf(run.document), expected);
  EXPECT_THAT(run.notes(), Contains(HasSubstr("gather: Each global load on line 7 takes 32 sectors")));
  EXPECT_THAT(readFile(folder / "g.html"), HasSubstr("= in[place];  // &#60;b&#62;</td>"));

  EXPECT_EQ(rowsOf(judge({"check", "g.seam", "--memory"}).document), expected);
  EXPECT_EQ(rowsOf(judge({"check", "g.seam", "--memory", "--event", "4"}).document), json{expected[0]});
  EXPECT_FALSE(judge({"check", "g.seam"}).document.contains("memory"));
  EXPECT_THAT(seamscope({"check", "g.seam", "--memory"}).output,
              HasSubstr("     7  global load        384  32 sectors       4   100%  out[blockIdx.x"));
}

TEST_F(MemoryCommand, ASweepHasTheColumnsInEachFormat) {
  write("flat.pgm", "P5 64 32 255\n" + std::string(64 * 32, 'x'));
  const Words sweep{"sweep", "flat.pgm", "--filter", "sobel", "--variant", "plain", "--blocks", "32x8,8x32"};
  const auto with = [&](const char* flag) {
    Words words = sweep;
    words.emplace_back(flag);
    return seamscope(words).output;
  };
  const json document = judge(sweep).document;
  const std::string summary = document.at("memory_summary");
  EXPECT_THAT(summary, testing::MatchesRegex(
                           "8×32 reads [0-9.]+ times the sectors of 32×8: a warp covers four short rows."));
  EXPECT_EQ(rowsOf(document.at("runs").at(1)).back().at(3), 64 * 4);
  EXPECT_THAT(with("--memory"), AllOf(HasSubstr(summary), HasSubstr("in 8 blocks of 8×32 threads")));
  std::istringstream csv(with("--csv"));
  for (std::string line; std::getline(csv, line);) EXPECT_EQ(std::ranges::count(line, ','), 26) << line;
}

}  // namespace
}  // namespace seamscope::test
