// Version 2 of tours, and changing a tour's file without disturbing what its author wrote.
#include "gui/model/tour/tour_text.hpp"
#include <gmock/gmock.h>
#include "gui/model/jobs.hpp"
#include "gui/model/tour/built_in_tour.hpp"
#include "gui/model/tour/edited_tour.hpp"
#include "gui/model/tour/line_numbers.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string messageOf(const std::function<void()>& work) {
  try {
    work();
    return "none";
  } catch (const Error& error) {
    return error.what();
  }
}

/// Every key that version 2 added. It must open whole in every later release.
constexpr const char* newerKeys = R"(version = 2
[[scene]]
title = "Stripes"
text = "A talk"

[[scene]]
caption = "Remember"
text = ["One", "  and why"]
marks = "checks"

[[scene]]
kernel = "k.cu"
lines = "4, 12-14"
lines_of = "k.cuh"
history = true
memory = true
verdict = false

[[scene]]
caption = "{buffer} at {event}"
program = ["main.cpp", "k.cu"]
include = "headers"
defines = ["N=2"]
arguments = ["in.pgm", 3]
events = false
lines = [7, 8]
code = false

[[scene]]
capture = "runs/a.seam"
ignore = ["pitch", "unwritten@k/a.cu:7"]
event = 6
buffer = "dRows"
shape = { form = "volume", type = "i16", channels = 2, width = 20, height = 12, depth = 7, pitch = 128 }
slice = 3
slice_axis = "y"
)";

TEST(TourFile, VersionTwoOpensWholeAndIsWrittenBackTheSame) {
  const Tour tour = parseTour(newerKeys, "/talks/4.toml");
  std::string written = "version = 2\n";
  for (const TourScene& scene : tour.scenes) written += sceneText(scene, "/talks");
  for (const Tour& each : {tour, parseTour(written, "/talks/4.toml")}) {
    ASSERT_EQ(each.scenes.size(), 5);
    const std::vector<TourScene>& scenes = each.scenes;
    EXPECT_EQ(std::tie(scenes[0].title, scenes[0].text, scenes[0].textOnly),
              std::tuple("Stripes", "A talk", true));
    EXPECT_EQ(std::tie(scenes[1].text, scenes[1].marks), std::tuple("One\n  and why", Marks::Checks));
    const ViewSettings& view = scenes[2].viewSettings;
    EXPECT_EQ(view.lines, (std::set{4, 12, 13, 14}));
    EXPECT_TRUE(view.memory);
    EXPECT_EQ(std::tie(view.linesOf, view.code, view.history, view.verdict),
              std::tuple("k.cuh", true, true, false));
    const ProgramRequest& request = scenes[3].program->request;
    EXPECT_THAT(request.sources, testing::ElementsAre("/talks/main.cpp", "/talks/k.cu"));
    EXPECT_THAT(request.includeFolders, testing::ElementsAre("/talks/headers"));
    EXPECT_THAT(request.defines, testing::ElementsAre("N=2"));
    EXPECT_THAT(request.arguments, testing::ElementsAre("in.pgm", "3"));
    EXPECT_EQ(scenes[3].viewSettings.lines, (std::set{7, 8}));
    EXPECT_FALSE(scenes[3].viewSettings.events || scenes[3].viewSettings.code);
    const SceneProgram& saved = *scenes[4].program;
    EXPECT_EQ(std::tie(saved.capture, saved.place.event, saved.place.name),
              std::tuple("/talks/runs/a.seam", 6U, "dRows"));
    EXPECT_EQ(saved.shape,
              (BufferShape{BufferShape::Form::Volume, {ElementType::Kind::Signed, 2, 2}, 20, 12, 7, 128}));
    ASSERT_EQ(saved.ignored.size(), 2);
    EXPECT_EQ(describe(saved.ignored[0]) + " " + describe(saved.ignored[1]), "pitch unwritten@k/a.cu:7");
    EXPECT_EQ(saved.slice, (VolumeSlice{1, 3}));
  }
}

TEST(TourFile, AMistakeWithANewerKeyIsReportedWithItsLine) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"1\n[[scene]]\nfilter = 'box'\nlines = 3", "4: 'lines' needs 'version = 2'"},
           {"1\n[[scene]]\ncapture = 'a.seam'", "3: 'capture' needs 'version = 2'"},
           {"1\n[[scene]]\nfilter = 'box'\ncaption = '{event}'", "4: The figure {event} needs"},
           {"2\n[[scene]]\nfilter = 'box'\nlines = '9-3'", "4: Lines are numbers and ranges"},
           {"2\n[[scene]]\nfilter = 'box'\nlines = '1-9999999'", "4: A slide has room for 20"},
           {"2\n[[scene]]\ntext = 'a'\nzoom = [0, 0, 9, 9]", "4: There is no key 'zoom'"},
           {"2\n[[scene]]\ncaption = 'alone'", "2: A scene needs one of"},
           {"2\n[[scene]]\nprogram = []", "2: A scene has either"},
           {"2\n[[scene]]\nprogram = 'a.cu'\ncapture = 'a.seam'", "2: A scene has either"},
           {"2\n[[scene]]\nprogram = 'a.cu'\nevent = -1", "4: This takes a whole number"},
           {"2\n[[scene]]\nfilter = 'box'\nblocks = ['8x8']\nhistory = true", "2: 'history' goes with"}})
    EXPECT_THAT(messageOf([&] { parseTour("version = " + text, "t.toml"); }), HasSubstr("t.toml:" + words))
        << text;
}

TEST(TourFile, LinesAreReadAsPeopleTypeThem) {
  for (const char* typed : {"4, 12-14", " 12 – 14;4 ", "4 12 13 14,", "13-14,4,12-13"})
    EXPECT_EQ(lineNumbersText(parseLineNumbers(typed)), "4, 12-14") << typed;
}

TEST(TourFile, ItsVersionRisesOnlyWithAKeyThatNeedsIt) {
  const TemporaryFolder folder;
  TourScene scene{.job = jobOf("box/plain", {})};
  addToTour(folder / "t.toml", scene, {});
  EXPECT_THAT(readFile(folder / "t.toml"), StartsWith("version = 1\n"));
  scene.viewSettings.verdict = false;
  EXPECT_EQ(addToTour(folder / "t.toml", scene, {}).scenes.size(), 2);
  EXPECT_THAT(readFile(folder / "t.toml"), StartsWith("version = 2\n"));
}

// As Notepad saves it, with a comment's sign and a scene's header within a string.
const std::string top = "\xEF\xBB\xBFversion = 1  # mine\r\n\r\n";
const std::string first =
    "# Über 縞\r\n[[scene]]\r\ncaption = \"\"\"\r\n[[scene]]\r\n# 縞\"\"\"  # stays\r\n"
    "[scene.kernel]\r\nsource = 'k.cu'\r\n[[scene.kernel.step]]\r\nentry = '''\r\n#k'''\r\n";
const std::string second = "# Slowly.\r\n  [[scene]]\r\n  filter = 'box'\r\n  zoom = [0, 0,\r\n 8, 8]";

TEST(TourText, AChangeLeavesAllOtherTextAsItIs) {
  const auto after = [](const std::function<void(TourText&)>& edit) {
    TourText text(top + first + second, "t.toml");
    edit(text);
    return text.text();
  };
  EXPECT_EQ(after([](TourText& text) { text.move(1, 0); }), top + second + "\r\n\r\n" + first);
  EXPECT_EQ(after([](TourText& text) { text.remove(0); }), top + second + "\r\n");
  EXPECT_EQ(after([](TourText& text) { text.insert(1, "[[scene]]\ntext = ''\n"); }),
            top + first + "\r\n[[scene]]\r\ntext = ''\r\n\r\n" + second + "\r\n");
  EXPECT_THAT(after([](TourText& text) { text.setKey(0, "caption", "'new'"); }),
              HasSubstr("[[scene]]\r\ncaption = 'new'  # stays\r\n[scene.kernel]"));
  EXPECT_THAT(after([](TourText& text) { text.setKey(0, "grid", "true"); }),
              HasSubstr("# stays\r\ngrid = true\r\n[scene.kernel]"));
  EXPECT_THAT(after([](TourText& text) { text.setKey(1, "zoom", ""); }),
              testing::EndsWith("filter = 'box'\r\n"));
  EXPECT_THAT(messageOf([] { TourText("version = 1\nscene = [{ filter = 'box' }]", "t.toml"); }),
              HasSubstr("start each scene with a line [[scene]]"));
}

TEST(EditedTour, NoMistakeOrOtherEditorLosesAnything) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "t.toml";
  const std::string original = top + first + second;
  writeFile(path, original);
  EditedTour file(path);
  const auto set = [&](const char* key, const char* value) {
    file.change([&](TourText& text) { text.setKey(1, key, value); }, key);
  };
  EXPECT_THAT(messageOf([&] { set("fixed", "true"); }), HasSubstr("'fixed' goes with"));
  EXPECT_EQ(readFile(path), original);
  set("lines", "3");
  set("lines", "4");
  EXPECT_THAT(readFile(path), StartsWith("\xEF\xBB\xBFversion = 2  # mine\r\n"));
  file.undo();
  EXPECT_EQ(readFile(path), original);
  file.redo();
  EXPECT_EQ(file.tour().scenes[1].viewSettings.lines, std::set{4});

  writeFile(path, top + second);
  EXPECT_THAT(messageOf([&] { file.change([](TourText& text) { text.remove(0); }); }),
              HasSubstr("changed outside"));
  EXPECT_EQ(readFile(path), top + second);
  EXPECT_THAT(messageOf([&] { file.change([](TourText& text) { text.remove(0); }); }),
              HasSubstr("at least one scene"));
}

TEST(TourFile, ACopyOfTheBuiltInTourHasKernelsOfItsOwn) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "my \"talk\"-files");
  writeFile(folder / "my \"talk\"-files/edges.cu", "mine");
  copyBuiltInTour(folder / "my \"talk\".toml");
  const Tour copy = loadTour(folder / "my \"talk\".toml");
  ASSERT_EQ(copy.scenes.size(), loadTour({}).scenes.size());
  const std::filesystem::path kernel = recipeIn(copy.scenes[1].job)->source;
  EXPECT_THAT(kernel.string(), StartsWith((folder / "my ").string()));
  EXPECT_THAT(readFile(kernel), HasSubstr("__global__ void edges"));
  EXPECT_EQ(readFile(folder / "my \"talk\"-files/edges.cu"), "mine");
}

}  // namespace
}  // namespace seamscope::test
