// `sweep`, and the options that limit or repeat a check.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/compare/heatmap.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_image.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class SweepCommand : public OnEachDevice {
 protected:
  SweepCommand() { saveImage(picture, noise({256, 96, 3})); }

  ProgramResult run(const char* subcommand, Words options) const {
    options.insert(options.begin(), {subcommand, picture, "--device", GetParam()});
    return runSeamscope(options, {"-u", "DISPLAY"});
  }

  TemporaryFolder folder;
  std::filesystem::path picture = folder / "=1+1, größe.png";
};
RUN_ON_EACH_DEVICE(SweepCommand);

TEST_P(SweepCommand, JsonHasEveryBlockWithACheckSFields) {
  const ProgramResult result = run("sweep", {"--filter", "triangular", "--json"});
  EXPECT_EQ(result.status, 0);
  const json report = json::parse(result.output);
  EXPECT_EQ(report["schema"], 1);
  EXPECT_EQ(report["verdict"], "match");
  EXPECT_THAT(report["summary"].get<std::string>(), testing::StartsWith("Identical for all 8 block sizes"));
  const bool onGpu = GetParam() == "cuda";
  EXPECT_EQ(!report["fastest"].empty(), onGpu);

  const json single = json::parse(run("check", {"--filter", "triangular", "--json"}).output);
  Words blocks;
  for (const json& each : report["runs"]) {
    blocks.push_back(each["block"]);
    for (const auto& field : single.items()) EXPECT_TRUE(each.contains(field.key())) << field.key();
    EXPECT_EQ(each["variation"]["runs"], 3);
    EXPECT_LE(each["timing"]["low"], each["milliseconds"]);
    EXPECT_GE(each["timing"]["high"], each["milliseconds"]);
    EXPECT_EQ(each["occupancy"].is_object(), onGpu);
    EXPECT_EQ(each["bandwidth"].is_object(), onGpu);
  }
  EXPECT_EQ(blocks, (Words{"8x8", "16x16", "32x8", "32x32", "64x4", "8x32", "256x1", "13x7"}));
}

TEST_P(SweepCommand, TableCsvAndSheetShowTheWrongAndTheIllegalBlock) {
  Words options{"--filter", "sobel/short-grid", "--blocks",          "64x64,8x8,13x7", "--runs",
                "2",        "--sheet",          folder / "sheet.png"};
  const ProgramResult table = run("sweep", options);
  EXPECT_EQ(table.status, 1);
  EXPECT_THAT(table.output, testing::StartsWith("The result depends on the block size; 1 of 2 is wrong"));
  EXPECT_THAT(table.output, testing::ContainsRegex("13×7 +Defect +2,099 +2 of 2"));
  EXPECT_THAT(table.output, HasSubstr("64×64 is 4,096 threads"));

  const Image sheet = loadImage(folder / "sheet.png").image;
  const auto unwrittenIn = [&](int column) {
    std::ptrdiff_t count = 0;
    const int third = sheet.width() / 3;
    for (int y = 0; y < sheet.height(); ++y)
      count += std::count(sheet.row<Rgb>(y) + column * third, sheet.row<Rgb>(y) + (column + 1) * third,
                          unwrittenColour);
    return count;
  };
  EXPECT_EQ(unwrittenIn(0) + unwrittenIn(1), 0);
  EXPECT_GT(unwrittenIn(2), 2099);

  options.emplace_back("--csv");
  std::istringstream csv(run("sweep", options).output);
  Words lines;
  for (std::string line; std::getline(csv, line);) lines.push_back(line);
  ASSERT_EQ(lines.size(), 4);
  for (const std::string& line : lines) EXPECT_EQ(std::ranges::count(line, ','), 26) << line;
  EXPECT_THAT(lines[1], HasSubstr(",defect,launch-failed,"));
  EXPECT_THAT(lines[3], testing::MatchesRegex("13x7,13,7,.*,defect,unwritten,2099,0,2,2,0,.*"));
}

TEST_P(SweepCommand, RunsAndScopeReachTheCheck) {
  const json racing =
      json::parse(run("check", {"--filter", "gradient/in-place", "--runs", "6", "--json"}).output);
  EXPECT_EQ(racing["variation"]["runs"], 6);
  EXPECT_GT(racing["variation"]["changed_pixels"], 0);
  EXPECT_THAT(run("check", {"--filter", "sobel", "--runs", "2"}).output,
              HasSubstr("No pixel changed over 2 runs"));

  const auto strips = [&](const Words& scope) {
    Words options{"--filter", "sobel/short-grid", "--block", "13x7"};
    options.insert(options.end(), scope.begin(), scope.end());
    return run("check", options);
  };
  EXPECT_EQ(strips({"--ignore-border", "9"}).status, 0);
  EXPECT_EQ(strips({"--ignore-border", "8"}).status, 1);
  EXPECT_EQ(strips({"--roi", "0,0,247,91"}).status, 0);
  EXPECT_THAT(strips({"--roi", "246,0,2,10"}).output, HasSubstr("10 wrong pixels (50%)"));
}

TEST_P(SweepCommand, BadOptionsAreStatusTwoWithTheirCause) {
  for (const auto& [options, cause] : std::vector<std::pair<Words, std::string>>{
           {{"--blocks", "8x8,wide"}, "not 'wide'"},
           {{"--block", "8x8"}, "it takes --blocks"},
           {{"--heatmap", folder / "h.png"}, "sweep has no --heatmap"},
           {{"--csv", "--json"}, "excludes"},
           {{"--runs", "0"}, "from 1 to 10,000"},
           {{"--noise", "101"}, "from 0 to 100"},
           {{"--roi", "200,0,57,1"}, "outside the 256×96 image"},
           {{"--ignore-border", "48"}, "leaves no pixel"},
           {{"--sheet", picture}, "it is an input"},
           {{"second.png"}, "second.png"},
           {{"--sheet", folder / "none" / "sheet.png"}, "folder does not exist"}}) {
    Words all = options;
    all.insert(all.end(), {"--filter", "sobel"});
    const ProgramResult result = run("sweep", all);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace seamscope::test
