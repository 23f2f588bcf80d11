// The filters with a window and a border, and what is particular to tuned kernels.
#include <gmock/gmock.h>

#include <random>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/files/load_image.hpp"
#include "core/report/text_report.hpp"
#include "core/trace/trace.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using enum PixelType;
using Settings = std::vector<std::string>;

std::string randomWeights(int columns, int rows, double largest, bool whole) {
  std::mt19937 random(columns * rows);
  Weights weights{columns, std::vector<double>(columns * rows)};
  for (double& weight : weights.values) {
    weight = (static_cast<double>(random() % 1001) / 800 - 0.25) * largest;
    if (whole) weight = std::round(weight);
  }
  return "weights=" + weights.text();
}

/// Between them, these reach every kernel of the filters with a border.
const std::vector<std::pair<std::string, Settings>>& windows() {
  static const std::vector<std::pair<std::string, Settings>> all{
      {"gaussian", {"radius=1"}},
      {"gaussian", {"radius=2"}},
      {"gaussian", {}},
      {"gaussian", {"sigma=6"}},
      {"unsharp", {"amount=2.5"}},
      {"unsharp", {"amount=10", "radius=2"}},
      {"box", {"radius=1"}},
      {"box", {"radius=2"}},
      {"box", {"radius=3"}},
      {"box", {"radius=7"}},
      {"box", {"radius=15"}},
      {"median", {"radius=1"}},
      {"median", {"radius=2"}},
      {"median", {"radius=3"}},
      {"bilateral", {"radius=2"}},
      {"erode", {}},
      {"erode", {"radius=2"}},
      {"dilate", {}},
      {"dilate", {"radius=9"}},
      {"laplacian", {}},
      {"convolution", {}},
      {"convolution", {"weights=1,1", "divisor=2"}},
      {"convolution", {randomWeights(5, 5, 4, true), "divisor=30"}},
      {"convolution", {randomWeights(5, 5, 1, false), "divisor=3.5"}},
      {"convolution", {"weights=1,4,6,4,1;4,16,24,16,4;6,24,36,24,6;4,16,24,16,4;1,4,6,4,1", "divisor=256"}},
      {"convolution", {"weights=0,0,0,0,-127;0,0,0,0,0;0,0,2,0,0;0,0,0,0,0;0,0,0,127,0", "divisor=-2"}},
      {"convolution", {randomWeights(4, 7, 1, false), "divisor=7.5"}},
      {"convolution", {randomWeights(7, 5, 100, true), "divisor=900"}},
      {"convolution", {randomWeights(15, 15, 1000, true), "divisor=84000"}}};
  return all;
}

class Library : public OnEachDevice {
 protected:
  Outcome expectRight(const std::string& kernel, const Image& image, const Settings& settings,
                      BlockSize block = {}) {
    Outcome outcome = check(jobOf(kernel, image, block, settings));
    EXPECT_FALSE(outcome.isDefect()) << textReport(outcome);
    return outcome;
  }

  void expectGolden(const char* filter, const Settings& settings, const char* input, const char* output,
                    double tolerance) {
    const auto folder = publicImages() / "golden";
    for (const char* variant : {"/plain", "/tiled", "/tuned"}) {
      const Outcome outcome =
          expectRight(std::string(filter) + variant, loadImage(folder / input).image, settings);
      EXPECT_LE(cv::norm(asMat(outcome.evidence.comparison.output), asMat(loadImage(folder / output).image),
                         cv::NORM_INF),
                tolerance)
          << variant;
    }
  }
};
RUN_ON_EACH_DEVICE(Library);

TEST_P(Library, EveryBorderIsRightAlsoWhereTheWindowIsLargerThanTheImage) {
  const std::array layouts{Layout{37, 21},       Layout{2, 3, 3},        Layout{19, 18, 4, U16},
                           Layout{1, 5, 1, U16}, Layout{21, 17, 3, F32}, Layout{5, 1, 4, F32}};
  for (auto [filter, settings] : windows()) {
    settings.emplace_back();
    for (const std::string& border : findFilter(filter).parameter("border").choices) {
      settings.back() = "border=" + border;
      for (const Layout& layout : layouts) {
        const Image image = noise(layout);
        for (const char* variant : {"/plain", "/tiled", "/tuned"})
          expectRight(filter + variant, image, settings);
      }
    }
  }
}

// Small blocks make small patches, so these images have patches that touch no edge, and ones that a halo
// spans. Few enough launches to run under compute-sanitizer.
TEST_P(Library, AShortTourOfEveryTunedKernelHasPatchesInsideTheImage) {
  auto filters = windows();
  filters.insert(filters.end(), {{"gradient", {}},
                                 {"gradient", {"axis=x"}},
                                 {"sobel", {}},
                                 {"sobel", {"norm=l1"}},
                                 {"sobel", {"norm=l2"}},
                                 {"prewitt", {}},
                                 {"prewitt", {"threshold=0"}},
                                 {"triangular", {}},
                                 {"heat", {"steps=9"}},
                                 {"diffusion", {"iterations=3"}}});
  int turn = 0;
  for (const PixelType type : {U8, U16, F32}) {
    for (const int channels : {1, 3, 4}) {
      const Image image = noise({81 + turn, 59 - turn, channels, type});
      const BlockSize block = ++turn % 2 == 0 ? BlockSize{1, 1} : BlockSize{2, 2};
      for (const auto& [filter, settings] : filters) expectRight(filter + "/tuned", image, settings, block);
    }
  }
}

// Tensor cores need a whole warp, which those small blocks lack. These have one, and two and a part.
TEST_P(Library, AShortTourOfBytesInWarpsHasPatchesInsideTheImage) {
  int turn = 0;
  for (const int channels : {1, 3, 4}) {
    const Image image = noise({421 / channels + 100, 107, channels});
    for (auto [filter, settings] : windows()) {
      settings.push_back("border=" + findFilter(filter).parameter("border").choices.at(++turn % 5));
      expectRight(filter + "/tuned", image, settings, turn % 2 == 0 ? BlockSize{4, 8} : BlockSize{7, 11});
    }
  }
}

TEST_P(Library, BytesAreRightAtEveryRadius) {
  for (const int channels : {1, 3, 4}) {
    // Black and white give the largest sums, and the most to a weight's rounding.
    const Image image = noise({83 + channels, 49, channels});
    const Image stark = fromMat(asMat(image) > 127);
    for (int radius = 1; radius <= 15; ++radius) {
      const std::string setting = "radius=" + std::to_string(radius);
      for (const char* kernel : {"box/tuned", "erode/tuned", "dilate/tuned"})
        expectRight(kernel, image, {setting});
      expectRight("box/tuned", filled(image.layout(), 255), {setting});
      for (const char* sigma : {"sigma=0.1", "sigma=0.7", "sigma=100"}) {
        expectRight("gaussian/tuned", stark, {setting, sigma});
        expectRight("unsharp/tuned", stark, {setting, sigma, "amount=2.5"});
      }
      if (radius <= 4) {
        for (const char* sigma : {"sigma_range=0.1", "sigma_range=60", "sigma_range=100000"})
          expectRight("bilateral/tuned", image, {setting, sigma});
      }
      const int columns = (radius - 1) / 2 * 2 + 1;
      // Weights of one byte, of two, of too many, and fractions.
      for (const double largest : {100, 2000, 40000}) {
        expectRight("convolution/tuned", image,
                    {randomWeights(columns, 16 - radius, largest, true),
                     "divisor=" + std::to_string(std::round(largest * columns * (16 - radius) * 0.4))});
      }
      expectRight("convolution/tuned", stark, {randomWeights(columns, 16 - radius, 0.1, false)});
    }
  }
}

TEST_P(Library, TheLargestWindowsFitEveryBlock) {
  const Image image = noise({70, 40, 4, F32});
  for (const BlockSize block : {BlockSize{1024, 1}, {1, 1024}, {32, 32}}) {
    for (const char* kernel : {"gaussian/tuned", "gaussian/tiled", "bilateral/tuned", "bilateral/tiled"})
      expectRight(kernel, image, {"radius=15"}, block);
  }
  const auto saysPlainRan = testing::Contains(testing::HasSubstr("the plain kernel ran"));
  EXPECT_THAT(expectRight("box/tiled", image, {"radius=15"}, {1024, 1}).notes, saysPlainRan);
  EXPECT_THAT(expectRight("box/tiled", image, {"radius=15"}, {32, 32}).notes, testing::Not(saysPlainRan));
}

TEST_P(Library, EverySumOfBytesIsDividedExactly) {
  // From black to white with a little noise, so that the sums take every value.
  cv::Mat_<float> ramp(64, 2100);
  cv::RNG(1).fill(ramp, cv::RNG::UNIFORM, -2, 2);
  for (int x = 0; x < ramp.cols; ++x) ramp.col(x) += x / 8.0 - 3;
  const Image image = convertTo(fromMat(ramp), U8);
  for (const auto& [kernel, settings] : {std::pair<std::string, Settings>{"triangular/tuned", {}},
                                         {"box/tuned", {"radius=1"}},
                                         {"box/tuned", {"radius=2"}},
                                         {"box/tuned", {"radius=3"}},
                                         {"box/tuned", {"radius=7"}},
                                         {"convolution/tuned", {"weights=1,1,1;1,1,1", "divisor=6"}}})
    EXPECT_EQ(expectRight(kernel, image, settings).diagnosis.verdict, Verdict::Match) << kernel;
}

TEST_P(Library, TheMedianNetworksChooseRightAmongZerosAndOnes) {
  // A network that is wrong for any input is wrong for one of these, with about as many of each.
  const Image image = fromMat(asMat(noise({300, 300})) > 127);
  for (const char* radius : {"radius=1", "radius=2", "radius=3"})
    EXPECT_EQ(expectRight("median/tuned", image, {radius}).diagnosis.verdict, Verdict::Match);
}

TEST_P(Library, ConvolutionEqualsImageprocsSharpening) {
  SKIP_WITHOUT_PUBLIC_IMAGES();
  expectGolden("convolution", {"weights=0,-1,0;-1,5,-1;0,-1,0"}, "laplacian_sharpen_imageproc/robin.png",
               "laplacian_sharpen_imageproc/robin_sharpen3x3.png", 0);
}

TEST_P(Library, BilateralIsWithinOneOfNvidiasSample) {
  SKIP_WITHOUT_PUBLIC_IMAGES();
  expectGolden("bilateral", {"radius=5", "sigma_space=4", "sigma_range=25.5"},
               "bilateral_nvidia/nature_monte.bmp", "bilateral_nvidia/expected.png", 1);
}

TEST_P(Library, SobelEqualsNvidiasSample) {
  SKIP_WITHOUT_PUBLIC_IMAGES();
  expectGolden("sobel", {"norm=l1"}, "sobel_l1_nvidia/teapot.pgm", "sobel_l1_nvidia/ref_tex.pgm", 0);
}

TEST(TunedKernelTraces, AreCleanForEveryWindowAndBorder) {
  Devices devices;
  Checker checker;
  const std::array images{noise({53, 35, 3}), noise({51, 33, 1, U16}), noise({19, 37, 4, F32})};
  std::size_t turn = 0;
  for (const auto& [filter, settings] : windows()) {
    for (const BlockSize block : {BlockSize{16, 16}, {1, 1}, {3, 2}, {64, 1}}) {
      Job job = jobOf(filter + "/tuned", images.at(turn % images.size()), block, settings);
      parametersOf(job)["border"] = static_cast<double>(turn++ % 5);
      job.trace = true;
      const Outcome outcome = checker.check(job, devices.open("emulator"));
      const Trace& trace = *outcome.evidence.trace;
      EXPECT_TRUE(trace.hazards.empty() && trace.gaps.empty() && trace.launches > 0 && !outcome.isDefect())
          << textReport(outcome);
    }
  }
}

}  // namespace
}  // namespace seamscope::test
