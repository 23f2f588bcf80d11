// What the built-in tour says, and the kinds of slides that it is made of.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <QRegularExpression>
#include <QScopeGuard>
#include "core/history/explanation.hpp"
#include "core/support/text.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/presentation/slide_parts.hpp"
#include "tests/gui/presentation_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PresentingScenes : public PresentationTest {
 protected:
  void SetUp() override {
    PresentationTest::SetUp();
    qputenv("XDG_CACHE_HOME", (folder / "cache").c_str());
  }

  const SceneResult& result() const { return *presentation().result(); }

  std::vector<int> shownLines() const {
    std::vector<int> numbers;
    for (const Excerpt::Line& line : result().code.lines) numbers.push_back(line.number);
    return numbers;
  }

  std::string shownCode() const {
    std::string text;
    for (const Excerpt::Line& line : result().code.lines)
      text += std::array{" ", "!", "-", "+", "…"}.at(static_cast<std::size_t>(line.kind)) + line.text + '\n';
    return text;
  }

  void expectALegendForEachColour() const {
    const SlideLegend legend = legendOfPictures(presentation().scene().viewSettings, result());
    const Image shown = slide();
    for (const Rgb& colour : {unwrittenColour, roundingColour, nonFiniteColour, ignoredColour}) {
      const bool explained =
          std::ranges::count(legend, QColor(colour[0], colour[1], colour[2]), &LegendEntry::colour) > 0;
      EXPECT_TRUE(explained || countOf(shown, colour) < 1000) << testing::PrintToString(colour);
    }
  }

  /// Steps through the built-in tour, and gives each scene's cause.
  std::vector<std::string> causesOfTheTalk() {
    start(jobOf("sobel/plain", noise({32, 32})));
    press(Qt::Key_F11, Qt::ShiftModifier);
    waitForSlide();
    std::vector<std::string> causes;
    for (int index = 0; index < presentation().count(); ++index, pressKey(Qt::Key_Right)) {
      SCOPED_TRACE(caption());
      const TourScene& scene = presentation().scene();
      EXPECT_THAT(caption(), testing::Not(testing::ContainsRegex("[{}]|–|unknown")));
      if (scene.textOnly) {
        causes.emplace_back("text");
        continue;
      }
      const Outcome& outcome = presented();
      causes.emplace_back(outcome.isDefect() ? nameOf(outcome.diagnosis.findings.at(0).cause) : "");
      EXPECT_FALSE(scene.viewSettings.times);
      if (!scene.program) {
        EXPECT_EQ(outcome.device.emulated, GetParam() == "emulator");
        EXPECT_EQ(outcome.evidence.difference.defective() > 500, outcome.isDefect());
      }
      if (scene.caption.find("{wrong}") != std::string::npos) {
        EXPECT_THAT(caption(), HasSubstr(grouped(outcome.evidence.difference.defective())));
      }
      if (const auto named = QRegularExpression("[Ll]ine ([0-9]+)").match(toQString(caption()));
          named.hasMatch()) {
        EXPECT_TRUE(scene.viewSettings.code);
        EXPECT_THAT(shownLines(), testing::Contains(named.captured(1).toInt()));
      }
      if (scene.viewSettings.history) {
        EXPECT_EQ(result().history->footprints.size(), 2);
        EXPECT_FALSE(result().history->missing.empty());
      }
      expectALegendForEachColour();
      if (scene.viewSettings.loop) waitUntil([&] { return presented().variation.changedPixels > 0; });
    }
    return causes;
  }

  /// The talk's own kernels, as files beside the test's tour.
  void copyKernels() const { std::filesystem::copy(example("../tours/stripes-files"), folder / "k"); }
};
RUN_ON_EACH_DEVICE(PresentingScenes);

const std::string race = "global-race";
const std::string seam = "block-seam";

TEST_P(PresentingScenes, TheBuiltInTourShowsWhatItsCaptionsSay) {
  const std::string band = "uninitialized-read";
  EXPECT_THAT(causesOfTheTalk(), ElementsAre(race, race, race, race, race, race, race, "", seam, seam, "",
                                             band, band, "", "text"));
}

TEST_P(PresentingScenes, WithNoCompilerThereIsAShorterTalk) {
  const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
  qputenv("PATH", (folder / "nothing").c_str());
  EXPECT_THAT(causesOfTheTalk(),
              ElementsAre(race, race, race, race, race, seam, seam, "unwritten", "", "text"));
}

TEST_P(PresentingScenes, ChosenLinesHideTheirMarksUntilTheVerdictAndFlipToTheFix) {
  copyKernels();
  start(jobOf("sobel/plain", noise({32, 32})));
  const std::string scene =
      "[[scene]]\nsize = '64x48'\nkernel = { source = 'k/edges.cu', compare = { function = 'edgesOnCpu' } "
      "}\n";
  present(scene +
              "fixed_kernel = 'k/edges_fixed.cu'\ncaption = '{line}'\nlines = '6, 12'\nverdict = false\n" +
              scene + "lines = 4\nlines_of = 'edges.cuh'\n" + scene + "lines = 400\n" + scene +
              "lines_of = 'other.cu'\n" + scene,
          2);
  EXPECT_EQ(caption(), "16");
  EXPECT_THAT(shownLines(), ElementsAre(6, 0, 12, 0, 16)) << "the line that the caption names is added";
  const auto redPixels = [&] {
    const auto count = [&](const char* name) {
      const QColor red = theme::colour(name);
      return countOf(slide(), {uchar(red.red()), uchar(red.green()), uchar(red.blue())});
    };
    return std::pair(count("removedFill") > 1000, count("faultyFill") > 1000);
  };
  EXPECT_EQ(redPixels(), std::pair(false, false));
  pressKey(Qt::Key_Y);
  EXPECT_EQ(redPixels(), std::pair(true, true));

  // The faulty kernel has written over its input on the device, and the fixed one must not get that.
  pressKey(Qt::Key_U);
  EXPECT_FALSE(presented().isDefect());
  EXPECT_THAT(shownCode(),
              testing::AllOf(HasSubstr("-Pixel left  = image[i - 1];"),
                             HasSubstr("+Pixel left  = in[i - 1];"), testing::Not(HasSubstr("onBorder"))));
  pressKey(Qt::Key_Right);
  EXPECT_EQ(shownCode(), " using Pixel = uchar3;\n");
  pressKey(Qt::Key_Right);
  EXPECT_EQ(result().failure, "edges.cu has 17 lines, so the scene cannot show 400.");
  pressKey(Qt::Key_Right);
  EXPECT_THAT(result().failure.toStdString(), HasSubstr("choose edges.cu or edges.cuh"));
  pressKey(Qt::Key_Right);
  EXPECT_THAT(shownLines(), testing::Contains(16))
      << "of five places, the write must not be the one left out";
}

TEST_P(PresentingScenes, ARecipeShowsTheKernelConcernedAndItsLine) {
  start(jobOf("sobel/plain", noise({32, 32})));
  const std::string scene = "[[scene]]\ncaption = 'line {line}'\n";
  present(scene + fmt::format("size = '48x32'\ncode = true\nkernel = '{}'\n", example("heat.toml").string()) +
          scene + "image = 'start.npy'\nreference = 'start.npy'\n" + scene + "kernel = 'missing.cu'\n");
  EXPECT_THAT(shownCode(), testing::StartsWith(" __global__ void conduct("));
  EXPECT_EQ(caption(), "line 9");
  for (int step = 0; step < 2; ++step) {
    pressKey(Qt::Key_Right);
    EXPECT_EQ(caption(), "line unknown");
  }
}

TEST_P(PresentingScenes, AWarpIsShownOnTheSameLineForEachBlock) {
  copyKernels();
  start(jobOf("sobel/plain", noise({32, 32})));
  const std::string scene =
      "[[scene]]\nkernel = 'k/invert.cu'\npattern = 'noise'\nsize = '128x64'\nmemory = true\n";
  present(scene + "blocks = ['32x8', '8x32', '64x64']\n" + scene +
              "block = '4x8'\ncaption = '{line}'\ncode = true\n",
          2);
  const auto sectorsOf = [&](std::size_t job) {
    return result().jobs.at(job).warp.value().counts.perRequest();
  };
  EXPECT_EQ(std::pair(sectorsOf(0), sectorsOf(1)), std::pair(1.0, 4.0));
  EXPECT_FALSE(result().jobs.at(2).warp) << "so large a block is refused";
  pressKey(Qt::Key_Right);
  EXPECT_EQ(sectorsOf(0), 8);
  EXPECT_EQ(caption(), "7");
  EXPECT_THAT(shownLines(), testing::Contains(7));
}

TEST_P(PresentingScenes, NoKeyHarmsASlideOfText) {
  start(jobOf("sobel/plain", noise({32, 32})));
  present(
      "[[scene]]\ncaption = '<b>{wrong}'\ntext = \"" + std::string(9000, 'w') + "\"\n[[scene]]\ntitle = ''",
      2);
  EXPECT_EQ(caption(), "<b>{wrong}");
  for (const Qt::Key step : {Qt::Key_Home, Qt::Key_End}) {
    pressKey(step);
    for (const Qt::Key key : {Qt::Key_BracketRight, Qt::Key_1, Qt::Key_U, Qt::Key_Plus, Qt::Key_K, Qt::Key_Y,
                              Qt::Key_H, Qt::Key_G, Qt::Key_V, Qt::Key_L, Qt::Key_R}) {
      pressKey(key);
      EXPECT_TRUE(result().failure.isEmpty() && !result().hasOutcome()) << key;
    }
  }
  pressKey(Qt::Key_Escape);
  settle();
  EXPECT_EQ(filterIn(outcome().job), "sobel");
}

TEST_P(PresentingScenes, AnAcceptedFindingStaysAcceptedInTheWindowAndInANewTour) {
  copyKernels();
  start(jobOf("sobel/plain", noise({32, 32})));
  present("[[scene]]\nprogram = 'k/poster.cu'\nevent = 6\nignore = 'uninitialized-read'\n", 2);
  EXPECT_THAT(result().buffer()->program->findings, testing::IsEmpty());
  pressKey(Qt::Key_Escape);
  waitUntil([&] {
    return window->events().index() == 6 && !window->events().isBusy() &&
           window->session().outcome() != nullptr;
  });
  EXPECT_THAT(window->events().outcome()->findings, testing::IsEmpty());
  window->tours().addView(folder / "t.toml", "");
  EXPECT_THAT(readFile(folder / "t.toml"), testing::ContainsRegex("ignore = .*uninitialized-read"));
}

TEST_P(PresentingScenes, AnEventGoesFromTheStageToTheWindowAndIntoATourAsACapture) {
  copyKernels();
  start(jobOf("sobel/plain", noise({32, 32})));
  const std::string scene = "[[scene]]\nprogram = 'k/poster.cu'\n";
  present(scene + "event = 6\ncaption = '{kernel} leaves {unwritten} of {buffer} in {event}, line {line}'\n" +
              scene + "event = 5\npin = [9, 9]\nhistory = true\ncode = true\n" + scene + "event = 99\n",
          2);
  EXPECT_EQ(caption(), "contrast leaves 50,688 of toned in 6, line 53");
  EXPECT_EQ(result().events.size(), 5);
  EXPECT_GT(countOf(slide(), unwrittenColour), 100000);
  const auto run = result().buffer()->program;
  pressKey(Qt::Key_Right);
  EXPECT_EQ(result().buffer()->program, run);
  EXPECT_EQ(caption(), "Event 5: toFloat");
  EXPECT_THAT(shownLines(), testing::Contains(52));
  EXPECT_EQ(result().history->history.reads().size(), 1);
  pressKey(Qt::Key_Right);
  EXPECT_THAT(result().failure.toStdString(), HasSubstr("99"));

  pressKey(Qt::Key_Home);
  pressKey(Qt::Key_Escape);
  const auto waitForEvent = [&] {
    waitUntil([&] {
      return window->events().index() == 6 && !window->events().isBusy() &&
             window->session().outcome() != nullptr;
    });
  };
  waitForEvent();
  std::filesystem::create_directory(folder / "mine");
  for (int times = 0; times < 2; ++times) window->tours().addView(folder / "mine/t.toml", "{unwritten}");
  EXPECT_THAT(readFile(folder / "mine/t.toml"), testing::StartsWith("version = 2"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "mine/t-files"), {}), 1)
      << "one capture serves both";
  std::filesystem::remove_all(folder / "k");
  std::filesystem::rename(folder / "mine", folder / "moved");
  start(jobOf("sobel/plain", noise({32, 32})));
  drop(folder / "moved/t.toml");
  waitForEvent();
  press(Qt::Key_F11);
  waitForSlide();
  EXPECT_EQ(caption(), "50,688");
  EXPECT_THAT(shownCode(), HasSubstr("!contrast<<<grid, wide>>>"));
}

}  // namespace
}  // namespace seamscope::test
