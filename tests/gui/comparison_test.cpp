// Two files as output and reference, and raw dumps.
#include <QAbstractButton>
#include <QDialog>
#include <QLineEdit>

#include "core/array/convert.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_image.hpp"
#include "gui/windows/workbench/pages.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

namespace seamscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string bytesOf(const Image& image) {
  return {reinterpret_cast<const char*>(image.data()), image.layout().bytes()};
}

class Comparing : public WindowTest {
 protected:
  std::filesystem::path saved(const char* name, const Image& image) const {
    saveFromOutside(folder / name, image);
    return folder / name;
  }

  void waitForFiles(const Image& output, const Image& reference) {
    waitUntil([&] {
      const Outcome* latest = window->session().outcome();
      const auto* files = latest != nullptr ? latest->job.workload.as<ComparedFiles>() : nullptr;
      return files != nullptr && sameValues(latest->job.image, output) &&
             sameValues(files->reference.image, reference);
    });
    settle();
  }

  void compare() {
    start(jobOf("sobel/plain", input));
    dropAll({saved("cpu.png", right), saved("gpu <b>.png", wrong)});
    waitForFiles(wrong, right);
  }

  QDialog& rawDialog() {
    waitUntil([&] { return window->findChild<QDialog*>("rawDialog") != nullptr; });
    return find<QDialog>("rawDialog");
  }

  bool isEnabled(const char* action) const { return find<QAction>(action).isEnabled(); }

  const Image input = noise({30, 20});
  const Image right = withSample(noise({60, 40}), 7, 9, 0, 10);
  const Image wrong = withSample(right, 7, 9, 0, 200);
};
RUN_ON_EACH_DEVICE(Comparing);

TEST_P(Comparing, TwoDroppedFilesAreOutputAndReferenceUntilTheWayBack) {
  compare();
  EXPECT_THAT(text("differenceLine"), StartsWith("1 wrong pixel"));
  EXPECT_EQ(text("resultTitle") + ": " + text("resultDetail"), "Output: gpu <b>.png");
  EXPECT_EQ(text("referenceTitle") + ": " + text("referenceDetail"), "Reference: cpu.png");
  EXPECT_FALSE(find("filter").isVisible() || find("shake").isEnabled());
  for (const char* action : {"sweep", "loop", "showSource", "showPasses", "showInput", "showFix", "grid"})
    EXPECT_FALSE(isEnabled(action)) << action;
  press(Qt::Key_0, Qt::ControlModifier);
  EXPECT_EQ(countOf(shownPixels("heatmapView"), matchColour), 60 * 40 - 1);
  pointAt("resultView", {7, 9});
  EXPECT_EQ(text("routeStatus"), "x 7, y 9 · output 200 · ref 10 · Δ +190");

  click("swapFilesButton");
  waitForFiles(right, wrong);
  click("endComparisonButton");
  settle();
  EXPECT_EQ(outcome().job.workload->name(), "sobel/plain");
  EXPECT_TRUE(sameValues(outcome().input, input));
  EXPECT_TRUE(isEnabled("sweep") && find("filter").isVisible() && !find("comparison").isVisible());
}

TEST_P(Comparing, TheBlockIsGivenOrClearedAndASecondRunAddedOrDropped) {
  compare();
  EXPECT_FALSE(outcome().evidence.block);
  click("block32x8");
  settle();
  EXPECT_EQ(outcome().evidence.block, (BlockSize{32, 8}));
  EXPECT_TRUE(isEnabled("grid"));

  click("againFile");
  answerDialog(saved("second.png", withSample(wrong, 20, 20, 0, wrong.at(20, 20) < 128 ? 255 : 0)));
  waitUntil([&] { return isEnabled("showChanges"); });
  press(Qt::Key_5);
  settle();
  EXPECT_EQ(text("changesDetail"), "1 pixel changed in 2 runs");
  EXPECT_EQ(outcome().evidence.block, (BlockSize{32, 8}));

  click("blockKnown");
  click("dropAgain");
  waitUntil([&] { return !isEnabled("showChanges"); });
  settle();
  EXPECT_FALSE(outcome().evidence.block || find("changesView").isVisible());
}

TEST_P(Comparing, BothFilesAreWatchedAndOtherSizesLoseNothing) {
  compare();
  saved("cpu.png", wrong);
  waitForFiles(wrong, wrong);
  EXPECT_EQ(text("verdictBadge"), "Match");

  const Image larger = noise({70, 50});
  saved("gpu <b>.png", larger);
  waitUntil([&] { return find("banner").isVisible(); });
  EXPECT_THAT(text("bannerMessage"), AllOf(HasSubstr("70×50"), HasSubstr("60×40")));
  EXPECT_TRUE(sameValues(outcome().job.image, wrong));
  saved("cpu.png", larger);
  waitForFiles(larger, larger);
  EXPECT_FALSE(find("banner").isVisible());
}

TEST_P(Comparing, TheMenuAsksForEachFileAndAKernelEndsIt) {
  start(jobOf("sobel/plain", input));
  press(Qt::Key_S);
  press(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
  answerOneDialog(saved("a.png", wrong));
  answerDialog(saved("b.png", right));
  waitForFiles(wrong, right);
  EXPECT_FALSE(find<Pages>().showsSweep());

  dropKernel(example("blur.cu"));
  waitUntil([&] { return window->session().job().abilities().editable; });
  settle();
  EXPECT_TRUE(outcome().job.abilities().runsKernel);
  EXPECT_TRUE(sameValues(outcome().job.image, input));
  press(Qt::Key_O, Qt::ControlModifier);
  answerDialog('"' + (folder / "a.png").string() + "\" \"" + (folder / "b.png").string() + '"');
  waitForFiles(wrong, right);
  EXPECT_FALSE(outcome().job.abilities().editable || find("sourceDock").isVisible());
}

TEST_P(Comparing, ADumpAsksForItsShape) {
  start(jobOf("sobel/plain", input));
  writeFile(folder / "out.bin", bytesOf(wrong));
  drop(folder / "out.bin");
  rawDialog();
  type("rawFormat", "60x41:u8");
  EXPECT_EQ(text("rawRemark"), "That takes 2,460 bytes, and the file has 2,400.");
  rawDialog().reject();
  EXPECT_THAT(text("bannerMessage"), HasSubstr("out.bin"));
  EXPECT_TRUE(sameValues(outcome().input, input));
  waitUntil([&] { return window->findChild<QDialog*>("rawDialog") == nullptr; });

  dropAll({folder / "out.bin", saved("b.png", right)});
  QDialog& dialog = rawDialog();
  EXPECT_EQ(find<QLineEdit>("rawFormat").text(), "60x40x1:u8");
  QTest::keyClick(&dialog, Qt::Key_Return);
  waitForFiles(wrong, right);
  writeFile(folder / "out.bin", bytesOf(right));
  waitForFiles(right, right);
}

TEST_P(Comparing, TheCommandLineOpensBothAndDumpsToo) {
  writeFile(folder / "out.bin", bytesOf(wrong));
  const auto view = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--screenshot", folder / "shot.png", "--json"});
    return runSeamscope(arguments, {"XDG_CONFIG_HOME=" + folder.path().string()});
  };
  const ProgramResult both =
      view({folder / "out.bin", saved("b.png", right), "--raw", "60x40x1:u8", "--block", "8x4"});
  EXPECT_EQ(both.status, 0) << both.errors;
  EXPECT_THAT(both.output, AllOf(HasSubstr("\"defect\""), HasSubstr("\"8x4\"")));

  const ProgramResult unequal = view({saved("a.png", input), folder / "b.png"});
  EXPECT_EQ(unequal.status, 2);
  EXPECT_THAT(unequal.errors, AllOf(HasSubstr("30×20"), HasSubstr("60×40")));
  EXPECT_EQ(view({folder / "out.bin"}).status, 2);  // nobody is there to ask
}

}  // namespace
}  // namespace seamscope::test
