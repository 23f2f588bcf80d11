// The map of where a kernel can go wrong.
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

/// Blue without a gap, as against hatched. The pictures here are grey, and their risk runs in rows.
bool isAtFullRisk(const Image& shown, int x, int y) {
  for (int near = x / 4 * 4; near < x / 4 * 4 + 4; ++near) {
    if (shown.at(near, y, 2) < shown.at(near, y, 0) + 60) return false;
  }
  return true;
}

int rowsAtFullRisk(const Image& shown) {
  int rows = 0;
  for (int y = 0; y < shown.height(); ++y) rows += isAtFullRisk(shown, shown.width() / 2, y);
  return rows;
}

class RiskMaps : public WindowTest {};
RUN_ON_EACH_DEVICE(RiskMaps);

TEST_P(RiskMaps, ItIsTheFindingsMapPixelForPixelAndCanBeSwitched) {
  start(jobOf("gradient/in-place", noise({100, 70})));
  settle();
  EXPECT_EQ(rowsAtFullRisk(shown("resultView")), 0);
  press(Qt::Key_V);
  press(Qt::Key_0, Qt::ControlModifier);
  settle();
  const Image& map = outcome().diagnosis.findings.at(0).map;
  ASSERT_EQ(map.layout(), (Layout{100, 70}));
  const Image picture = shownPixels("resultView");
  int mismatches = 0;
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 100; ++x) {
      const bool tinted = picture.at(x, y, 2) > picture.at(x, y, 0);
      mismatches +=
          isAtFullRisk(picture, x, y) != (map.at(x, y) == +FullRisk) || tinted != (map.at(x, y) > 0);
    }
  }
  EXPECT_EQ(mismatches, 0);
  EXPECT_EQ(text("resultTitle"), "Where it can go wrong");
  EXPECT_TRUE(find("resultLegend").accessibleDescription().endsWith("between blocks, within a block"));

  click("findingMap");
  EXPECT_EQ(rowsAtFullRisk(shown("resultView")), 0);
  press(Qt::Key_2);
  press(Qt::Key_Y);  // brings the map, and its view
  settle();
  EXPECT_GT(rowsAtFullRisk(shown("resultView")), 0);
  click("showTwin");
  settle();
  EXPECT_EQ(rowsAtFullRisk(shown("resultView")), 0);
  EXPECT_FALSE(find<QAction>("showRisk").isEnabled());
}

TEST_P(RiskMaps, ItShowsByItselfWhereNoPixelIsWrongAndThinStripesSurviveZoomingOut) {
  // The gradient of black is black, so it does not matter which of the two a thread reads.
  start(jobOf("gradient/in-place", filled({200, 1500}, 0), {4, 128}));
  settle();
  EXPECT_EQ(text("verdictBadge"), "Defect");
  ASSERT_EQ(outcome().evidence.difference.defective(), 0);
  ASSERT_LT(camera().zoom(), 0.25);
  const Image picture = shown("resultView");
  int stripes = 0;
  for (int y = 1, x = picture.width() / 2; y < picture.height(); ++y)
    stripes += isAtFullRisk(picture, x, y) && !isAtFullRisk(picture, x, y - 1);
  EXPECT_EQ(stripes, 1500 / 128);

  press(Qt::Key_V);
  press(Qt::Key_F5);
  settle();
  EXPECT_EQ(rowsAtFullRisk(shown("resultView")), 0);
}

TEST_P(RiskMaps, AnotherCauseHasOneLevel) {
  start(jobOf("triangular/missing-barrier", noise({100, 70})));
  press(Qt::Key_V);
  settle();
  EXPECT_TRUE(find("resultLegend").accessibleDescription().endsWith("can go wrong"));
  EXPECT_GT(rowsAtFullRisk(shown("resultView")), 0);
}

}  // namespace
}  // namespace seamscope::test
