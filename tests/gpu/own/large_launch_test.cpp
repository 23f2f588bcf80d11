// A user's kernel on an image that is large enough for the emulator to share its blocks out among the cores.
#include <sched.h>

#include "core/array/convert.hpp"
#include "tests/gpu/own/own_kernels.hpp"

namespace seamscope::test {
namespace {

/// Child processes that start meanwhile have one core.
class OneCore {
 public:
  OneCore() {
    sched_getaffinity(0, sizeof before_, &before_);
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  ~OneCore() { sched_setaffinity(0, sizeof before_, &before_); }

 private:
  cpu_set_t before_{};
};

class LargeLaunches : public OwnKernels {
 protected:
  LargeLaunches() { image = noise({587, 683}); }

  /// The statement is on line 3.
  Outcome runStatement(const std::string& statement, Options options = {}) {
    options.emplace_back("--no-trace");
    return run("__global__ void k(const uchar* src, uchar* dst, int width, int height) {\nPIXEL\n" +
                   statement + "\ndst[y * width + x] = 255 - src[y * width + x]; }",
               against(inverted(image), options));
  }
};
INSTANTIATE_TEST_SUITE_P(, LargeLaunches, testing::Values("emulator"),
                         [](const auto& each) { return each.param; });

TEST_P(LargeLaunches, ASeedReplaysARaceOnOneCoreAsOnAll) {
  const Options options = against(image, {"--kernel", folder / "race.cu", "--block", "16x16", "--no-trace"});
  for (const char* statement :
       {"image[i] = (image[i] + image[max(i - width, 0)]) / 2;",
        "image[i] = image[(height - 1 - y) * width + x];",
        "__shared__ uchar tile[256]; tile[i % 251] = image[i]; image[i] = tile[x % 256];",
        "__shared__ int next; image[i] = atomicAdd(&next, 1);", "image[i] = atomicAdd(&tickets, 1) / 7;",
        "memmove(image + i, image + max(i - width, 0), 1 + (width < 0));"}) {
    writeFile(
        folder / "race.cu",
        withPixelMacro(std::string("extern \"C\" __device__ void* memmove(void*, const void*, size_t);\n"
                                   "__device__ int tickets;\n"
                                   "__global__ void k(uchar* image, int width, int height) { PIXEL\n"
                                   "const int i = y * width + x;\n") +
                       statement + "}"));
    const auto output = [&] {
      Devices devices;
      return Checker().check(jobFor(options), devices.open("emulator")).evidence.comparison.output;
    };
    const Image onAll = output();
    EXPECT_FALSE(sameValues(onAll, image)) << statement;
    const OneCore narrowed;
    EXPECT_TRUE(sameValues(output(), onAll)) << statement;
  }
}

TEST_P(LargeLaunches, TheFaultIsThatOfTheFirstBlockInTurn) {
  for (const char* fault : {"dst[1LL << 36] = 1;", "assert(width < 0);", "dst[0] = width / (x - 20);"}) {
    EXPECT_THAT(
        runStatement(std::string("if (x == 20 && y >= 335 && y % 16 == 15) ") + fault, {"--no-shake"}),
        Reports("Thread (4, 15) of block (1, 20)"));
  }
}

TEST_P(LargeLaunches, EachLineIsPrintedOnceAndInTurn) {
  const Outcome outcome = runStatement("if (x == 0 && y % 200 == 0) printf(\"%d\\n\", y);", {"--no-shake"});
  EXPECT_THAT(outcome, IsExact());
  EXPECT_EQ(outcome.kernel.value().printed, "0\n200\n400\n600\n");
}

TEST_P(LargeLaunches, TheOneThreadThatNeverEndsIsFound) {
  EXPECT_THAT(runStatement("if (x == 20 && y == 403) for (;;) {}", {"--timeout", "3"}),
              Reports("Thread (4, 3) of block (1, 25) was still running at"));
}

TEST_P(LargeLaunches, AFloatThatDoesNotFitIsNoted) {
  EXPECT_THAT(runStatement("if (y == 600) dst[y * width + x] = src[x] - 100.5f;"),
              Reports("kernel.cu:3 converts a float to an integer type"));
}

}  // namespace
}  // namespace seamscope::test
