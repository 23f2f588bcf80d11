// The gallery and the chart of times.
#include <QProgressBar>
#include <QTableWidget>

#include "core/array/convert.hpp"
#include "gui/widgets/common/cell_plot.hpp"
#include "gui/windows/workbench/pages.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class SweepWindow : public WindowTest {
 protected:
  void sweep(const char* blocks = nullptr) {
    click("sweepButton");
    if (blocks != nullptr) type("sweepBlocks", blocks);
    settle();
  }
  const Sweep& swept() const { return find<SweepPage>().model().sweep(); }

  /// The image's rectangle of a tile, at actual size.
  Image tilePixels(const char* tile) const {
    const QPoint corner = find<Gallery>().camera().corner().toPoint();
    return cropped(shown(tile), {corner.x(), corner.y(), outcome().input.width(), outcome().input.height()});
  }
};
RUN_ON_EACH_DEVICE(SweepWindow);

TEST_P(SweepWindow, OneClickShowsThatARightKernelIsIdentical) {
  start(jobOf("triangular/tiled", noise({120, 90})));
  std::vector<std::size_t> arrivals;
  const QObject listener;
  QObject::connect(&find<SweepPage>().model(), &SweepModel::changed, &listener,
                   [&] { arrivals.push_back(swept().size()); });
  sweep();
  EXPECT_THAT(arrivals, testing::IsSupersetOf({1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_THAT(text("sweepSummary"), StartsWith("Identical for all 8 block sizes"));
  const bool onGpu = GetParam() == "cuda";
  EXPECT_EQ(text("sweepSummary").ends_with("fastest"), onGpu);
  EXPECT_EQ(text("tileTime13x7").ends_with("emulated"), !onGpu);
  EXPECT_THAT(text("tileVerdict256x1"), StartsWith("Match"));
  EXPECT_EQ(text("tileFigures8x32"), "0 wrong");

  // Each has its own grid, and nothing else.
  press(Qt::Key_0, Qt::ControlModifier);
  EXPECT_EQ(countOf(tilePixels("tileView13x7"), matchColour), (120 - 10) * (90 - 13));
  EXPECT_EQ(countOf(tilePixels("tileView32x8"), matchColour), (120 - 4) * (90 - 12));
}

TEST_P(SweepWindow, AWrongKernelDrawsEachTilesBlocks) {
  start(jobOf("triangular/no-halo", noise({120, 96})));
  sweep("32x8 32x32, 64x64");
  press(Qt::Key_G);
  press(Qt::Key_0, Qt::ControlModifier);
  EXPECT_EQ(text("sweepSummary"),
            "The result depends on the block size; both are wrong; 64×64 could not be launched");
  EXPECT_EQ(text("tileNotice64x64"), "64×64 is 4,096 threads; this device allows 1,024.");
  const double largest = std::max(swept()[0].outcome.evidence.difference.largest,
                                  swept()[1].outcome.evidence.difference.largest);
  EXPECT_LE(largestDifference(tilePixels("tileView32x8"),
                              drawHeatmap(swept()[0].outcome.evidence.comparison, largest)),
            5);
  EXPECT_LE(largestDifference(tilePixels("tileView32x32"),
                              drawHeatmap(swept()[1].outcome.evidence.comparison, largest)),
            5);

  choose("galleryShows", "Results");
  settle();
  EXPECT_LE(largestDifference(tilePixels("tileView32x8"),
                              asDisplayed(swept()[0].outcome.evidence.comparison.output, {0, 255})),
            1);

  const Image before = shown("tileView32x32");
  QTest::keyClick(&find("tileView32x8"), Qt::Key_Right);
  EXPECT_FALSE(sameValues(shown("tileView32x32"), before));
}

TEST_P(SweepWindow, AnyTwoTilesCanBeDifferenced) {
  start(jobOf("triangular/no-halo", noise({64, 48})));
  sweep("16x16, 16x8");
  press(Qt::Key_G);
  press(Qt::Key_0, Qt::ControlModifier);
  choose("galleryAgainst", "compared with 16×8");
  settle();
  Progress progress;
  const Comparison pair{
      swept()[0].outcome.evidence.comparison.output, {}, {swept()[1].outcome.evidence.comparison.output}};
  const Difference difference = measure(pair, progress);
  EXPECT_EQ(text("tileFigures16x16"), std::to_string(difference.defective()) + " differ from 16×8");
  EXPECT_LE(largestDifference(tilePixels("tileView16x16"), drawHeatmap(pair, difference.largest)), 5);
  EXPECT_EQ(countOf(tilePixels("tileView16x8"), matchColour), 64 * 48);
}

TEST_P(SweepWindow, AClickMakesThatVeryRunTheCurrentJob) {
  Job job = jobOf("gradient/in-place", noise({160, 120}));
  job.seed.reset();
  start(job);
  sweep("16x16, 32x8");
  click("tileView32x8");
  EXPECT_EQ(find("blockWidth").property("value"), 32);
  EXPECT_TRUE(outcome().evidence.comparison.output.isSameAs(swept()[1].outcome.evidence.comparison.output));
  pressHere(Qt::Key_Return);
  settle();
  ASSERT_TRUE(find("heatmapView").isVisible());
  EXPECT_EQ(text("resultDetail"), "32×8 blocks");
  press(Qt::Key_0, Qt::ControlModifier);
  EXPECT_LE(largestDifference(shownPixels("heatmapView"), drawHeatmap(outcome().evidence.comparison,
                                                                      outcome().evidence.difference.largest)),
            5);
}

TEST_P(SweepWindow, FollowsTheJobButKeepsItsTilesForAnotherBlock) {
  start(jobOf("triangular/no-halo", noise({64, 48})));
  sweep("8x8, 16x16");
  const Image first = swept()[0].outcome.evidence.comparison.output;
  click("block32x8");
  settle();
  EXPECT_TRUE(swept().at(0).outcome.evidence.comparison.output.isSameAs(first));
  click("showTwin");
  settle();
  EXPECT_THAT(text("sweepSummary"), StartsWith("Identical for both"));
}

TEST_P(SweepWindow, CanBeCancelledAndRefusesABadList) {
  start(jobOf("sobel/plain", noise({200, 200})));
  type("runs", "10000");
  press(Qt::Key_S);
  EXPECT_TRUE(find<QProgressBar>("sweepProgress").isVisible());
  click("sweepAgain");
  settle();
  EXPECT_EQ(text("sweepSummary"), "Stopped after 0 of 8 block sizes");
  EXPECT_EQ(text("tileNotice8x8"), "Not run");
  type("sweepBlocks", "8x8, big");
  EXPECT_THAT(text("sweepProblem"), HasSubstr("not 'big'"));
  type("sweepBlocks", "all");
  EXPECT_THAT(text("sweepProblem"), HasSubstr("at most 24"));
  EXPECT_TRUE(find("tileView13x7").isVisible());
}

TEST_P(SweepWindow, TheChartMarksTheFastestCorrectBlockOnAGpuAlone) {
  // Only blocks up to 16×8 divide this image, so the others leave pixels unwritten, and finish sooner.
  start(jobOf("sobel/short-grid", noise({48, 24})));
  press(Qt::Key_S, Qt::ShiftModifier);
  settle();
  auto& chart = find<CellPlot>("timeChart");
  int shapes = 0;
  int marked = 0;
  for (int cell = 0; cell < 121; ++cell) {
    const CellPlot::Cell& each = chart.data().cells[cell];
    shapes += !each.text.isEmpty();
    marked += each.edge.isValid();
    const bool divides = cell % 11 <= 4 && cell / 11 <= 3;
    EXPECT_EQ(each.tip.contains("Verdict: Match"), divides) << cell;
    EXPECT_TRUE(divides || !each.edge.isValid());
    EXPECT_TRUE(!divides || each.tip.contains("Occupancy") == (GetParam() == "cuda"));
  }
  EXPECT_EQ(shapes, 66);
  EXPECT_EQ(marked > 0, GetParam() == "cuda");
  EXPECT_EQ(text("timeChartKey").find("counts, not times") != std::string::npos, GetParam() == "emulator");
  EXPECT_EQ(find<QTableWidget>("timeTable").rowCount(), 66);

  EXPECT_EQ(find("timesTab").isVisible(), GetParam() == "cuda");
  click("sectorsTab");
  // With one thread, a block takes a sector for each byte that it loads or stores.
  EXPECT_GT(chart.data().cells[0].text.toDouble(), 8 * chart.data().cells[11 + 4].text.toDouble());
  EXPECT_THAT(text("sweepReason"), HasSubstr("times the sectors of"));

  QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.placeOf(2, 1).center().toPoint());
  settle();
  EXPECT_EQ(outcome().used.block, (BlockSize{4, 2}));
}

TEST_P(SweepWindow, AClickOnATileAppliesTheListThatReplacesIt) {
  start(jobOf("sobel/plain", noise({40, 30})));
  press(Qt::Key_S);
  settle();
  find("sweepBlocks").setFocus();
  QTest::keyClick(&find("sweepBlocks"), Qt::Key_End);
  QTest::keyClicks(&find("sweepBlocks"), ", 4x4");
  QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {},
                    find("tileView13x7").mapTo(window.get(), QPoint(9, 9)));
  settle();
  EXPECT_THAT(text("sweepSummary"), StartsWith("Identical for all 9"));
}

TEST_P(SweepWindow, BetweenTwoTilesWhatOnlyOneWroteIsUnwritten) {
  start(jobOf("sobel/short-grid", noise({44, 32})));
  sweep("8x8, 16x16");
  press(Qt::Key_G);
  press(Qt::Key_0, Qt::ControlModifier);
  choose("galleryAgainst", "compared with 8×8");
  settle();
  EXPECT_EQ(text("tileFigures16x16"), "256 differ from 8×8");
  EXPECT_EQ(countOf(tilePixels("tileView16x16"), unwrittenColour), 8 * 32);
  EXPECT_EQ(countOf(tilePixels("tileView16x16"), matchColour), 36 * 32);

  const QPoint place = find<Gallery>().camera().corner().toPoint() + QPoint(35, 3);
  movePointer("tileView16x16", place);
  EXPECT_THAT(text("routeStatus"), testing::ContainsRegex("x 35, y 3 .* GPU never written .* block .2, 0."));
}

TEST_P(SweepWindow, GivesWayToASearchAndThenGoesOn) {
  start(jobOf("heat/plain", noise({40, 30})));
  press(Qt::Key_S);
  press(Qt::Key_T, Qt::ShiftModifier);
  EXPECT_TRUE(find("heatmapView").isVisible());
  settle();
  sweep();
  EXPECT_EQ(swept().size(), 8);
}

}  // namespace
}  // namespace seamscope::test
