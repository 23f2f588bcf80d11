// One table holds the emulator's tracer and the GPU's to the same answers.
#include "tests/gpu/own/traced.hpp"
#include "tests/gpu/own/tracer_table.hpp"
#include "tests/support/tracing.hpp"

namespace seamscope::test {
namespace {

using Tracers = OwnKernels;
RUN_ON_EACH_DEVICE(Tracers);

TEST_P(Tracers, GiveTheTablesCausesAndLines) {
  for (const TracerRow& row : tracerTable()) {
    writeFile(folder / "kernel.cu", tracerTableHead + kernelOf(row.body));
    Options options = launched();
    options.insert(options.end(), {"--kernel", folder / "kernel.cu"});
    const TracedAnswer answer = traceAlone(jobFor(options), device());
    EXPECT_EQ(answer.cause, row.cause) << row.name << ": " << answer.message;
    EXPECT_EQ(answer.lines, row.lines) << row.name << ": " << answer.message;
  }
}

using GpuTracer = OwnKernels;
INSTANTIATE_TEST_SUITE_P(, GpuTracer, testing::Values("cuda"), [](const auto& each) { return each.param; });

TEST_P(GpuTracer, ChecksTheBoundsOfAGridWithNoRoomForTheSearchForRaces) {
  // The search takes 4 bytes for each of these 2^31 threads, which is all that is left.
  constexpr std::size_t left = std::size_t{8} << 30;
  const std::size_t all = cudaStatus().gpus.at(0).memoryBytes;
  const DeviceMemory ballast = all > left ? device().allocate(all - left) : DeviceMemory();
  writeFile(folder / "kernel.cu", kernelOf("\nif (x < width && y <= height) dst[i] = 1;"));
  const TracedAnswer answer =
      traceAlone(jobFor({"--kernel", folder / "kernel.cu", "--args", "in, out, width, height", "--block",
                         "32x32", "--grid", "2048, 1024"}),
                 device());
  EXPECT_EQ(answer.cause, "out-of-bounds") << answer.message;
  EXPECT_EQ(answer.lines, std::set{2});
  EXPECT_THAT(answer.gaps, testing::ElementsAre(HasSubstr("could not check all of it for races")));
}

}  // namespace
}  // namespace seamscope::test
