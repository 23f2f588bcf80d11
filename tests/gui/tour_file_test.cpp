// Tours as files: reading, writing, and what is copied beside them.
#include "gui/model/tour/tour_file.hpp"
#include <gmock/gmock.h>
#include <QRegularExpression>
#include <chrono>
#include <random>
#include "core/array/convert.hpp"
#include "core/files/save_image.hpp"
#include "core/filters/filter.hpp"
#include "gui/model/tour/caption.hpp"
#include "gui/model/tour/scene_result.hpp"
#include "gui/model/tour/tour_saving.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;

std::string mistakeIn(const std::string& text) {
  try {
    parseTour(text, "talk.toml");
    return "none";
  } catch (const Error& error) {
    return error.what();
  }
}

/// Version 1, with every key. It must open whole in every later release.
constexpr const char* everyKey = R"(version = 1
title = "Lecture 4"

[[scene]]
caption = "{wrong} wrong, {{wrong}} as typed"
emulated_caption = "on the CPU"
pattern = "zone-plate"
size = "300x200"
filter = "heat/barrier-across-blocks"
set = ["steps=6"]
block = "32x8"
gray = true
as = "f32"
noise = 2.5
tolerance = 0.5
roi = [1, 2, 100, 90]
ignore_border = 3
runs = 4
shake = false
trace = true
seed = "18446744073709551615"
iteration = 2
buffer = "east"
fixed = true
views = ["input", "changes"]
zoom = [10, 20, 64, 48]
pin = [12, 22]
profile = "column"
difference = "signed"
channel = "g"
exposure = -1.5
range = [0.25, 100]
wipe = 0.25
sides = ["input", "result"]
grid = true
alpha = true
margins = true
inspector = true
code = true
risk = true
loop = true

[[scene]]
image = "a/out.raw"
reference = "a/ref.png"
again = "a/out2.raw"
raw = "64x48x3:u8"
block = [8, 4]

[[scene]]
filter = "sobel"
variants = ["plain", "tuned"]
views = "times"

[[scene]]
fixed_kernel = "good.cu"
blocks = ["8x8", "64x4"]

[scene.kernel]
source = "bad.cu"
iterations = 3
compare = { against = "sobel" }

[[scene.kernel.step]]
entry = "edges"
)";

TEST(TourFile, VersionOneOpensWholeAndIsWrittenBackTheSame) {
  const Tour tour = parseTour(everyKey, "/talks/4.toml");
  EXPECT_EQ(tour.title, "Lecture 4");
  std::string written = "version = 1\n";
  for (const TourScene& scene : tour.scenes) written += sceneText(scene, "/talks");
  for (const Tour& each : {tour, parseTour(written, "/talks/4.toml")}) {
    ASSERT_EQ(each.scenes.size(), 4);
    const TourScene& first = each.scenes[0];
    const Job& job = first.job;
    EXPECT_EQ(first.caption + first.emulatedCaption, "{wrong} wrong, {{wrong}} as typedon the CPU");
    EXPECT_EQ(std::tie(first.image.pattern, first.image.size),
              std::tuple(Pattern::ZonePlate, QSize(300, 200)));
    EXPECT_EQ(job.workload->name(), "heat/barrier-across-blocks");
    EXPECT_EQ(job.workload.get<FilterWorkload>().parameters.at("steps"), 6);
    EXPECT_EQ(job.conversion, (Conversion{true, PixelType::F32, 2.5}));
    EXPECT_EQ(job.scope, (Scope{Region{1, 2, 100, 90}, 3}));
    EXPECT_EQ(std::tie(job.block, job.tolerance, job.runs, job.shake, job.trace, job.seed, first.fixed),
              std::tuple(BlockSize{32, 8}, 0.5, 4, false, true, UINT64_MAX, true));
    EXPECT_EQ(first.pass, (Pass{2, "east"}));
    const ViewSettings& viewSettings = first.viewSettings;
    EXPECT_EQ(viewSettings.views, (std::vector{View::Input, View::Changes}));
    EXPECT_EQ(std::tie(viewSettings.zoom, viewSettings.pin),
              std::tuple(QRectF(10, 20, 64, 48), Pixel{12, 22}));
    EXPECT_TRUE(viewSettings.inspector && viewSettings.profile && viewSettings.code && viewSettings.risk &&
                viewSettings.loop);
    EXPECT_EQ(viewSettings.look, (Look{{Scale::Signed, 1},
                                       -1.5,
                                       DisplayRange{0.25, 100},
                                       true,
                                       true,
                                       true,
                                       true,
                                       {View::Result, View::Input},
                                       true,
                                       0.25,
                                       true,
                                       true}));
    ASSERT_EQ(each.scenes[1].image.files.size(), 3);
    EXPECT_EQ(each.scenes[1].image.files[2].path, "/talks/a/out2.raw");
    EXPECT_EQ(each.scenes[1].image.files[0].raw->channels, 3);
    EXPECT_TRUE(!each.scenes[1].job.abilities().runsKernel && each.scenes[1].job.block == (BlockSize{8, 4}));
    EXPECT_TRUE(each.scenes[2].viewSettings.times && each.scenes[2].variants.size() == 2);
    const TourScene& own = each.scenes[3];
    EXPECT_EQ(
        recipeOf(own.job),
        (Recipe{.source = "/talks/bad.cu", .steps = {{"edges"}}, .iterations = 3, .expectation = {"sobel"}}));
    EXPECT_EQ(own.fixedKernel, "/talks/good.cu");
    EXPECT_EQ(own.blocks, (std::vector<BlockSize>{{8, 8}, {64, 4}}));
  }
}

TEST(TourFile, AMistakeIsReportedWithItsLine) {
  const std::string start = "version = 1\n[[scene]]\nfilter = \"sobel\"\n";
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"captoin = 'x'", "4: There is no key 'captoin'"},
           {"caption = '{wrogn}'", "4: There is no figure {wrogn}"},
           {"caption = “curly”", "4: "},
           {"block = '16y16'", "4: A block is"},
           {"size = 'big'", "4: A size is"},
           {"set = ['nrom=half']", "4: "},
           {"views = ['result',\n'heat']", "5: Choose input"},
           {"views = []", "4: Name at least one view"},
           {"views = ['times', 'result']", "4: Name at least one view"},
           {"views = 'times'", "2: The view 'times' needs"},
           {"zoom = [0, 0, 0, 10]", "4: A region is"},
           {"wipe = 2", "4: This takes a number from 0 to 1"},
           {"range = [5, 5]", "4: Black must be"},
           {"exposure = nan", "4: This takes a number"},
           {"iteration = 2", "4: sobel does not iterate"},
           {"variants = ['plane']", "4: "},
           {"blocks = 'all'", "2: A scene shows at most 24"},
           {"fixed = true", "2: 'fixed' goes with"},
           {"kernel = 'a.cu'", "2: A scene runs a 'filter' or a 'kernel'"},
           {"reference = 'a.png'", "2: A 'reference' needs an 'image'"},
           {"[[scene]]\ncaption = 'empty'", "4: A scene needs one of"},
           {"[[scene]]\nfilter = 'sobbel'", "5: "},
           {"[[scene]]\nkernel = { source = 'a.cu', timeout = 0 }", "5: '0' is no timeout"}})
    EXPECT_THAT(mistakeIn(start + line), HasSubstr("talk.toml:" + words)) << line;
  EXPECT_THAT(mistakeIn("version = 3\n[[scene]]"), HasSubstr("is of version 3"));
  EXPECT_THAT(mistakeIn("# talk\nversion = '1'\n[[scene]]"), HasSubstr(":2: The version is a number"));
  EXPECT_THAT(mistakeIn("[[scene]]"), HasSubstr("starts with 'version = 1'"));
  EXPECT_THAT(mistakeIn("version = 1"), HasSubstr("has no [[scene]]"));
  std::string endless = start;
  for (int scene = 0; scene < 500; ++scene) endless += "[[scene]]\nfilter = 'sobel'\n";
  EXPECT_THAT(mistakeIn(endless), HasSubstr("500 scenes at most"));
}

TEST(TourFile, AnyCaptionThatIsTypedComesBackAsTyped) {
  const QStringList pieces{"\"",        "'",   "\\", "\n", "{",  "}",  "{x}", "{{y}}",
                           "[[scene]]", "<b>", "%1", "é",  "縞", "\t", "#",   "z"};
  std::mt19937 random(7);
  for (int trial = 0; trial < 300; ++trial) {
    QString typed = "a";
    for (int piece = 0; piece < 6; ++piece) typed += pieces[static_cast<qsizetype>(random() % pieces.size())];
    const TourScene scene{.caption = asCaption(typed), .job = jobOf("sobel/plain", {})};
    const Tour tour = parseTour("version = 1\n" + sceneText(scene, "."), "t.toml");
    static const QRegularExpression doubled(R"(\{(\{[a-z]+\})\})");
    EXPECT_EQ(captionOf(tour.scenes.at(0), {"not run"}).toStdString(),
              QString(typed).replace(doubled, "\\1").toStdString());
  }
}

TEST(TourFile, AddingKeepsWhatTheAuthorWroteAndCopiesEachVersionOfAFile) {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "work/src");
  std::filesystem::create_directories(folder / "work/include");
  std::filesystem::create_directories(folder / "talk");
  saveImage(folder / "work/photo.png", noise({20, 10}));
  writeFile(folder / "work/include/k.h", "header");
  const std::string own = "\xEF\xBB\xBFversion = 1\r\n# mine\r\n[[scene]]\r\nfilter = 'sobel'  # no line end";
  writeFile(folder / "talk/t.toml", own);
  TourScene scene{.image = {{{(folder / "work/photo.png").c_str()}}}, .job = jobOf("sobel/plain", {})};
  scene.job.workload =
      KernelWorkload({.source = folder / "work/src/k.cu", .includeFolders = {folder / "work/include"}});
  for (const char* version : {"faulty", "fixed", "faulty"}) {
    writeFile(folder / "work/src/k.cu", version);
    addToTour(folder / "talk/t.toml", scene, {folder / "work/src/k.cu", folder / "work/include/k.h"});
  }
  const Image pasted = noise({7, 5, 3, PixelType::F32});
  addToTour(folder / "talk/t.toml", {.image = {.open = {pasted}}, .job = jobOf("box/plain", {})}, {});
  EXPECT_THAT(readFile(folder / "talk/t.toml"), testing::StartsWith(own));

  std::filesystem::rename(folder / "talk", folder / "moved");
  std::filesystem::remove_all(folder / "work");
  const Tour tour = loadTour(folder / "moved/t.toml");
  ASSERT_EQ(tour.scenes.size(), 5);
  EXPECT_EQ(readFile(recipeOf(tour.scenes[1].job).source), "faulty");
  EXPECT_EQ(readFile(recipeOf(tour.scenes[2].job).source), "fixed");
  EXPECT_EQ(recipeOf(tour.scenes[3].job), recipeOf(tour.scenes[1].job));
  EXPECT_EQ(readFile(recipeOf(tour.scenes[2].job).includeFolders.at(0) / "k.h"), "header");
  EXPECT_EQ(documentOf(tour.scenes[3].image).image.width(), 20);
  EXPECT_TRUE(sameValues(documentOf(tour.scenes[4].image).image, pasted));
}

TEST(TourFile, AddingToAnotherKindOfFileChangesNothing) {
  const TemporaryFolder folder;
  const std::string recipe = readFile(example("heat.toml"));
  writeFile(folder / "heat.toml", recipe);
  EXPECT_THROW(addToTour(folder / "heat.toml",
                         {.image = {.open = {noise({4, 4})}}, .job = jobOf("box/plain", {})}, {}),
               Error);
  EXPECT_EQ(readFile(folder / "heat.toml"), recipe);
  EXPECT_FALSE(exists(folder / "heat-files"));
}

}  // namespace
}  // namespace seamscope::test
