// Pictures and errors that invite a wrong cause.
#include <gmock/gmock.h>

#include "core/diagnosis/patterns/patterns.hpp"
#include "tests/core/patterns/faults.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

Evidence judgedIn(Evidence evidence, const Region& region) {
  Progress progress;
  evidence.comparison.judged = region;
  evidence.difference = measure(evidence.comparison, progress);
  return evidence;
}

/// The right values, and `error` more on the first row of each block.
cv::Mat withFaintSeam(const Trial& trial, double error) {
  cv::Mat values = trial.filtered();
  for (int y = 0; y < values.rows; y += trial.block.height) values.row(y) += error;
  return values;
}

TEST(OwnPeriod, MakesNoSeamOfOtherErrorsAndNoDefectOfRounding) {
  for (const char* picture : {"checker", "bricks", "jpeg"}) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      for (const char* fault : {"truncation", "other radius", "other curve", "no clamp", "scale"}) {
        Trial trial{pictureNamed(picture, {128, 96}, seed), stencilNamed(seed % 2 == 0 ? "box" : "sobel"),
                    seed % 4 < 2 ? BlockSize{8, 8} : BlockSize{16, 16}, cv::RNG(seed + 1)};
        const cv::Mat output = withFault(trial, fault);
        const std::string cause = causeOf(trial.evidenceOf(output, seed % 3 == 0));
        EXPECT_NE(cause, "block-seam") << picture << ", " << seed << ", " << fault;
        if (fault == std::string("truncation")) {
          EXPECT_THAT(cause, AnyOf("match", "rounding")) << picture << ", " << seed;
        }
      }
    }
  }
}

TEST(OtherBlock, ConfirmsASeamThatMovesAndDismissesOneThatStays) {
  Trial trial = trialOf("noise", {128, 96}, "box");
  Evidence evidence = trial.evidenceOf(withFault(trial, "no halo"), false);
  evidence.otherBlock = {{24, 12}, evidence.comparison.output};
  EXPECT_EQ(causeOf(evidence), "unexplained");
  EXPECT_FALSE(wantsOtherBlock(evidence));
  trial.block = {24, 12};
  evidence.otherBlock = {trial.block, trial.stored(withFault(trial, "no halo"))};
  EXPECT_THAT(inferPatterns(evidence).at(0).message, HasSubstr("With 24×12 blocks they move"));
}

TEST(FaintSeam, IsADefectUnlessTheUserAllowsItOrItIsAFloatsLastBit) {
  const Trial bytes = trialOf("scene", {200, 150}, "median");
  Evidence evidence = bytes.evidenceOf(withFaintSeam(bytes, 1), true);
  ASSERT_EQ(evidence.difference.defective(), 0);
  EXPECT_EQ(causeOf(evidence), "block-seam");
  evidence.toleranceGiven = true;
  EXPECT_EQ(causeOf(evidence), "rounding");

  const Trial floats = trialOf("scene", {200, 150, 1, PixelType::F32}, "box");
  EXPECT_EQ(causeOf(floats.evidenceOf(withFaintSeam(floats, 1e-3), false)), "block-seam");
  EXPECT_EQ(causeOf(floats.evidenceOf(withFaintSeam(floats, 2e-5), false)), "rounding");
}

TEST(Scope, OnlyJudgedAndDecidedPixelsCount) {
  Trial trial = trialOf("clouds", {200, 150}, "box");
  const Evidence border = trial.evidenceOf(withFault(trial, "zero border"), false);
  EXPECT_EQ(causeOf(judgedIn(border, {1, 1, 198, 148})), "match");
  const Evidence seam = judgedIn(trial.evidenceOf(withFault(trial, "zero halo"), true), {37, 21, 120, 100});
  EXPECT_EQ(inferPatterns(seam).at(0).period.x, 16);
  EXPECT_THAT(inferPatterns(seam).at(0).message, HasSubstr("first and last column"));

  Evidence ties = seam;
  ties.comparison.reference.undecided = filled(trial.input.layout().mask(), 1);
  EXPECT_EQ(causeOf(judgedIn(ties, {0, 0, 200, 150})), "rounding");
}

TEST(Scatter, AFewStrayPixelsAreUnexplained) {
  for (const int count : {1, 3, 20, 400}) {
    Trial trial = trialOf("scene", {200, 150}, "box");
    const cv::Mat values = trial.filtered();
    for (int stray = 0; stray < count; ++stray)
      cv::Mat_<double>{values}(trial.random.uniform(0, 150), trial.random.uniform(0, 200)) +=
          trial.random.uniform(10, 60);
    EXPECT_EQ(causeOf(trial.evidenceOf(values, count % 2 == 0)), "unexplained") << count;
  }
}

TEST(TinyImages, AreDefectsWhenAnyPixelIsWrong) {
  for (const auto& [width, height] :
       {std::pair(1, 1), {1, 40}, {40, 1}, {2, 2}, {3, 70}, {19, 2}, {300, 1}, {1, 300}, {27, 9}}) {
    for (const int channels : {1, 3, 4}) {
      for (const InjectedFault& fault : injectedFaults()) {
        if (fault.needsColour && channels == 1) continue;
        Trial trial = trialOf(
            "noise", {width, height, channels, channels == 3 ? PixelType::F32 : PixelType::U8}, "box");
        const cv::Mat output = fault.inject(trial);
        const Evidence evidence =
            trial.evidenceOf(output, width % 2 == 0, fault.isRace ? fault.inject(trial) : cv::Mat());
        EXPECT_EQ(diagnose(evidence).findings.empty(), evidence.difference.defective() == 0)
            << fault.name << ", " << describe(trial.input.layout());
      }
    }
  }
}

}  // namespace
}  // namespace seamscope::test
