// `seamscope compare`, run as a user would.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_image.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

std::string firstCause(const ProgramResult& result) {
  const json report = json::parse(result.output);
  for (const json& finding : report["findings"]) EXPECT_EQ(finding["evidence"], "pattern");
  EXPECT_EQ(result.status, report["findings"].empty() ? 0 : 1);
  return report["findings"].empty() ? report["verdict"] : report["findings"][0]["cause"];
}

class Compare : public testing::Test {
 protected:
  Compare() { saveImage(reference, picture); }

  std::string saved(const Image& image, std::string_view name = "output.npy") const {
    saveImage(folder / name, image);
    return folder / name;
  }
  ProgramResult compare(const std::string& output, Words options = {"--json"}) const {
    options.insert(options.begin(), {"compare", output, reference});
    return runSeamscope(options, {"-u", "DISPLAY"});
  }
  Image withZeroStrip() const {
    cv::Mat cut = asMat(picture).clone();
    cut.colRange(64, 70) = cv::Scalar::all(0);
    return fromMat(cut);
  }

  TemporaryFolder folder;
  Image picture = noise({70, 50, 3});
  std::filesystem::path reference = folder / "reference.png";
};

TEST_F(Compare, AMatchHasTheDocumentedJsonAndNoTalkOfAKernel) {
  const json report = json::parse(compare(saved(picture)).output);
  EXPECT_EQ(report["verdict"], "match");
  EXPECT_EQ(report["image"], json::parse(R"({"width": 70, "height": 50, "channels": 3, "type": "u8"})"));
  EXPECT_EQ(report["difference"]["pixels"], 0);
  for (const char* field : {"filter", "variant", "block", "seed", "milliseconds"})
    EXPECT_EQ(report.at(field), nullptr) << field;
  const ProgramResult text = compare(saved(picture), {});
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(text.output,
              AllOf(HasSubstr("reference.png"), Not(ContainsRegex("kernel|emulator|seed|blocks"))));
}

TEST_F(Compare, AZeroStripIsUnwrittenUnlessItIsNotJudged) {
  const std::string output = saved(withZeroStrip());
  const ProgramResult result =
      compare(output, {"--json", "--block", "32x2", "--heatmap", folder / "heat.png"});
  EXPECT_EQ(firstCause(result), "unwritten");
  EXPECT_THAT(result.output, HasSubstr("70 / 32 = 2 blocks cover 64 columns"));
  EXPECT_EQ(loadImage(folder / "heat.png").image.width(), 70);
  EXPECT_EQ(firstCause(compare(output, {"--json", "--roi", "0,0,64,50"})), "match");
  EXPECT_EQ(firstCause(compare(output, {"--json", "--ignore-border", "6"})), "match");
  EXPECT_EQ(firstCause(compare(saved(filled(picture.layout(), 0)))), "unwritten");
}

TEST_F(Compare, TheWorseOfTwoOutputsIsJudged) {
  const ProgramResult result =
      compare(saved(picture), {"--json", "--again", saved(withZeroStrip(), "again.npy")});
  EXPECT_EQ(firstCause(result), "unwritten");
  EXPECT_EQ(json::parse(result.output)["variation"]["defective_runs"], 1);
}

TEST_F(Compare, OtherTypesCompareByValue) {
  const cv::Mat floats = asMat(convertTo(picture, PixelType::F32)).clone();
  EXPECT_EQ(firstCause(compare(saved(fromMat(floats + cv::Scalar::all(0.4))))), "rounding");
  EXPECT_EQ(
      firstCause(compare(saved(fromMat(floats + cv::Scalar::all(0.4))), {"--json", "--tolerance", "0.1"})),
      "gain");
  EXPECT_EQ(firstCause(compare(saved(fromMat(floats + cv::Scalar::all(0.4))), {"--json", "--as", "u8"})),
            "match");
  EXPECT_EQ(firstCause(compare(saved(fromMat(floats / 255)))), "gain");

  reference = saved(fromMat(floats * 2), "unclamped.npy");
  EXPECT_EQ(firstCause(compare(saved(fromMat(asMat(picture) * 2)))), "match");
  EXPECT_EQ(firstCause(compare(saved(fromMat((asMat(picture) & cv::Scalar::all(127)) * 2)))), "overflow");
}

TEST_F(Compare, HalvesAreJudgedByTheirOwnPrecisionOnEitherSide) {
  const cv::Mat exact = asMat(convertTo(picture, PixelType::F32)).clone() / 255;
  const std::string floats = saved(fromMat(exact), "floats.npy");
  const auto asHalves = [&](const cv::Mat& values) {
    cv::Mat halves;
    values.convertTo(halves, CV_16F);
    writeFile(folder / "halves", std::string(halves.ptr<char>(), halves.total() * halves.elemSize()));
    return folder / "halves";
  };
  const Words raw{"--json", "--raw", "70x50x3:f16"};
  reference = floats;
  EXPECT_EQ(firstCause(compare(asHalves(exact), raw)), "rounding");
  EXPECT_EQ(firstCause(compare(asHalves(exact), {"--json", "--raw", "70x50x3:f16", "--gray"})), "rounding");
  EXPECT_EQ(firstCause(compare(asHalves(exact * 1.01), raw)), "gain");
  reference = asHalves(exact);
  EXPECT_EQ(firstCause(compare(floats, raw)), "rounding");
}

TEST_F(Compare, ARawDumpGoesWithAPngAndServesCheckToo) {
  std::string dump;
  for (int y = 0; y < 50; ++y) dump += std::string(picture.row<char>(y), 210) + std::string(46, '?');
  writeFile(folder / "dump", dump);
  EXPECT_EQ(firstCause(compare(folder / "dump", {"--json", "--raw", "70x50x3:u8:256"})), "match");
  EXPECT_EQ(runSeamscope({"check", folder / "dump", "--raw", "70x50x3:u8:256", "--filter", "sobel",
                          "--device", "emulator"})
                .status,
            0);
  const ProgramResult result = compare(folder / "dump", {"--raw", "70x50x3:u8"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("12,800"), HasSubstr("10,500")));
}

TEST_F(Compare, OtherSizesOrChannelsGetAMessageWithBoth) {
  const auto refusal = [&](const Layout& layout) {
    const ProgramResult result = compare(saved(noise(layout)));
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.output, "");
    return result.errors;
  };
  EXPECT_THAT(refusal({71, 50, 3}),
              AllOf(HasSubstr("71×50"), HasSubstr("70×50"), Not(HasSubstr("exchanged"))));
  EXPECT_THAT(refusal({50, 70, 3}), HasSubstr("exchanged"));
  EXPECT_THAT(refusal({70, 50, 4}), AllOf(HasSubstr("4 channels"), HasSubstr("3 channels")));
  EXPECT_EQ(firstCause(compare(saved(toGray(picture)), {"--json", "--gray"})), "match");
}

TEST_F(Compare, OptionsForRunningAKernelAreRefusedByName) {
  for (const Words& options : {Words{"--filter", "sobel"},
                               {"--runs", "2"},
                               {"--shake"},
                               {"--no-trace"},
                               {"--kernel", "a.cu"},
                               {"-D", "A"},
                               {"--noise", "1"},
                               {"--output", "a.png"},
                               {"--device", "cuda"}}) {
    const ProgramResult result = compare(reference, options);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, AllOf(HasSubstr("runs no kernel"), HasSubstr(options[0])));
  }
  EXPECT_THAT(compare(saved(picture), {"--heatmap", reference}).errors, HasSubstr("it is an input"));
  EXPECT_THAT(runSeamscope({reference, "--again", reference}).errors, HasSubstr("--again is for comparing"));
}

TEST(CompareCaptures, NameTheFaultsThatAnH100Showed) {
  SKIP_WITHOUT_PUBLIC_IMAGES();
  const std::filesystem::path data = publicImages().parent_path() / "cases" / "data";
  // The case, its cause from one run, and that from two.
  const std::vector<Words> captures{{"in_place_gradient", "global-race", "global-race"},
                                    {"barrier_across_blocks", "block-seam", "global-race"},
                                    {"missing_barrier", "block-seam", "shared-race"},
                                    {"short_grid", "unwritten"},
                                    {"row_past_the_end", "border"},
                                    {"byte_overflow", "overflow"},
                                    {"halo_from_own_block", "block-seam"},
                                    {"return_before_tile_load", "uninitialized-read"},
                                    {"pitch_ignored", "pitch"},
                                    {"width_and_height_swapped", "swapped-size"},
                                    {"other_border_rule", "border"},
                                    {"clean_tiled", "match"},
                                    {"clean_but_truncates", "rounding"},
                                    {"clean_in_place", "match"}};
  for (const Words& capture : captures) {
    const std::string stem = data / capture[0];
    for (Words words : {Words{}, {"--block", "16x16"}}) {
      words.insert(words.begin(), {"compare", stem + ".gpu1.npy", stem + ".reference.npy", "--json"});
      EXPECT_EQ(firstCause(runSeamscope(words)), capture[1]) << capture[0];
      if (capture.size() == 2) continue;
      words.insert(words.end(), {"--again", stem + ".gpu2.npy"});
      EXPECT_EQ(firstCause(runSeamscope(words)), capture[2]) << capture[0];
    }
  }
}

TEST_F(Compare, OneHotPixelDoesNotExcuseABlackOutput) {
  const Layout layout{64, 48, 1, PixelType::F32};
  saveImage(folder / "hot.npy", withSample(fromMat(cv::abs(asMat(noise(layout)))), 9, 9, 0, 1e6));
  saveImage(folder / "black.npy", withSample(filled(layout, 0), 9, 9, 0, 1e6));
  const ProgramResult result = runSeamscope({"compare", folder / "black.npy", folder / "hot.npy", "--json"});
  EXPECT_EQ(result.status, 1);
  EXPECT_GT(json::parse(result.output)["difference"]["pixels"], 3000);
}

}  // namespace
}  // namespace seamscope::test
