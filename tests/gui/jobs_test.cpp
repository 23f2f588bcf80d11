// The side panel, the worker behind it, and what the bars say.
#include <QApplication>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QProgressBar>
#include <QWheelEvent>

#include "core/array/convert.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Jobs : public WindowTest {};
RUN_ON_EACH_DEVICE(Jobs);

TEST_P(Jobs, StripesFollowTheBlockSizeAndGoWithTheFix) {
  start(jobOf("gradient/in-place", {}));
  EXPECT_EQ(text("imageName"), "Sample scene");
  EXPECT_EQ(text("verdictBadge"), "Defect");
  EXPECT_THAT(text("differenceLine"),
              testing::MatchesRegex("[0-9,]+ wrong pixels .* largest error [0-9]+ · PSNR .* dB"));
  EXPECT_EQ(stripesIn(shown("heatmapView")), 683 / 16);

  click("block32x8");
  settle();
  EXPECT_EQ(stripesIn(shown("heatmapView")), 683 / 8);
  type("blockHeight", "12");
  settle();
  EXPECT_EQ(text("resultDetail"), "32×12 blocks");
  EXPECT_EQ(stripesIn(shown("heatmapView")), 683 / 12);

  click("showTwin");
  settle();
  EXPECT_EQ(text("verdictBadge"), "Match");
  EXPECT_EQ(stripesIn(shown("heatmapView")), 0);
  EXPECT_FALSE(find<QCheckBox>("shake").isChecked());
}

TEST_P(Jobs, TheStatusBarNamesDeviceRouteAndTime) {
  start(jobOf("sobel/plain", noise({60, 40})));
  EXPECT_EQ(text("deviceStatus"), device().info().name);
  if (device().info().emulated) {
    EXPECT_EQ(text("routeStatus"), "Display by read-back: the emulator's result is in host memory");
    EXPECT_THAT(text("timeStatus"), StartsWith("emulator time "));
  } else {
    OffscreenSurface surface;
    const bool nvidiaDraws = SharedContext(surface).description().find("NVIDIA") != std::string::npos;
    EXPECT_THAT(text("routeStatus"),
                StartsWith(nvidiaDraws ? "Display by CUDA-GL interop" : "Display by read-back: CUDA cannot"));
    EXPECT_THAT(text("timeStatus"), StartsWith("kernel "));
  }
}

TEST_P(Jobs, ThePanelIsBuiltFromTheFilterAndAppliesEachChange) {
  start(jobOf("sobel/plain", noise({60, 40, 3})));
  choose("norm", "l2");
  settle();
  EXPECT_EQ(parametersIn(outcome().job).at("norm"), 2);

  choose("filter", "heat");
  type("steps", "3");
  type("rate", "0,125");
  click("gray");
  choose("pixelType", "as u16");
  settle();
  EXPECT_EQ(window->findChild<QWidget*>("norm"), nullptr);
  EXPECT_EQ(parametersIn(outcome().job), (Parameters{{"steps", 3}, {"rate", 0.125}}));
  EXPECT_EQ(outcome().input.layout(), (Layout{60, 40, 1, PixelType::U16}));

  choose("filter", "prewitt");
  choose("variant", "byte-overflow");
  settle();
  EXPECT_EQ(find<QDoubleSpinBox>("threshold").value(), 0);
  EXPECT_TRUE(outcome().used.shake);
  EXPECT_EQ(text("verdictBadge"), "Defect");
  type("tolerance", "1000");
  settle();
  EXPECT_EQ(text("verdictBadge"), "Rounding only");
  type("tolerance", "lots");
  EXPECT_THAT(text("runProblem"), HasSubstr("not 'lots'"));
}

TEST_P(Jobs, RunningAgainMovesARaceUnlessItsSeedIsPinned) {
  start(jobOf("gradient/in-place", noise({200, 150})));
  const auto nextResult = [&] {
    press(Qt::Key_F5);
    settle();
    return outcome().evidence.comparison.output;
  };
  if (device().info().emulated) {  // the job came with a seed
    EXPECT_TRUE(sameValues(nextResult(), nextResult()));
  }
  type("seed", "");
  EXPECT_FALSE(sameValues(nextResult(), nextResult()));
}

TEST_P(Jobs, AnIllegalBlockAndAnUnstableStepSayWhyAndRecover) {
  start(jobOf("diffusion/plain", noise({30, 20})));
  type("blockWidth", "256");
  type("blockHeight", "256");
  settle();
  EXPECT_THAT(text("explanation"), HasSubstr("256×256 is 65,536 threads; this device allows 1,024"));
  click("block8x8");
  type("tau", "0.5");
  settle();
  EXPECT_EQ(text("verdictBadge"), "Not run");
  EXPECT_THAT(text("explanation"), HasSubstr("0.0103627"));
  EXPECT_EQ(text("heatmapDetail"), "Not up to date");
  type("tau", "0.004");
  settle();
  EXPECT_EQ(text("verdictBadge"), "Match");
  EXPECT_EQ(text("heatmapDetail"), "|result − reference|");
}

TEST_P(Jobs, AGaussiansRadiusSaysWhenSigmaDecidesIt) {
  start(jobOf("gaussian/plain", noise({30, 20})));
  auto& radius = find<QDoubleSpinBox>("radius");
  EXPECT_EQ(radius.text().toStdString(), "automatic");
  radius.stepUp();
  EXPECT_EQ(parametersIn(window->session().job()).at("radius"), 1);
  radius.stepDown();
  EXPECT_EQ(parametersIn(window->session().job()).at("radius"), 0);
}

TEST_P(Jobs, FieldsApplyWhatIsMeantAndNothingElse) {
  start(jobOf("diffusion/plain", noise({30, 20})));
  press(Qt::Key_F);
  auto& sigma = find<QDoubleSpinBox>("sigma");
  QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&sigma, &wheel);
  EXPECT_EQ(sigma.value(), 0.04);

  sigma.setFocus();
  QApplication::sendEvent(&sigma, &wheel);
  QTest::keyClick(&sigma, Qt::Key_Up);
  EXPECT_EQ(sigma.text().toStdString(), "0.06");
  EXPECT_EQ(parametersIn(window->session().job()).at("sigma"), 0.06);

  QWidget& width = find("blockWidth");
  width.setFocus(Qt::TabFocusReason);
  QTest::keyClicks(&width, "40");
  QTest::keyClick(window->windowHandle(), Qt::Key_F5);
  settle();
  EXPECT_EQ(outcome().used.block, (BlockSize{40, 16}));
}

TEST_P(Jobs, ANewImageIsShownEvenWhenItsJobCannotRun) {
  start(jobOf("diffusion/plain", noise({30, 20})));
  type("lambda", "4");
  window->opener().openSample();
  waitUntil([&] { return text("imageName") == "Sample scene"; });
  settle();
  EXPECT_EQ(text("verdictBadge"), "Not run");
  EXPECT_EQ(text("inputDetail"), "587×683 RGB u8");
}

TEST_P(Jobs, TheResultIsOnScreenWhileTheReferenceIsAwaited) {
  start(jobOf("sobel/plain", noise({60, 40})));
  std::vector<View> newest;
  const QObject listener;
  QObject::connect(&window->session().worker(), &JobWorker::picturesReady, &listener,
                   [&](const PictureSet& pictures) { newest.push_back(*pictures.newest); });
  choose("norm", "l1");
  settle();
  EXPECT_EQ(std::exchange(newest, {}), (std::vector{View::Input, View::Result, View::Heatmap}));
  click("block8x8");  // the reference is now at hand
  settle();
  EXPECT_EQ(newest, (std::vector{View::Input, View::Heatmap}));
}

TEST_P(Jobs, TheNewestJobWins) {
  start(jobOf("diffusion/plain", noise({300, 200}), {}, {"iterations=1"}));
  int outcomes = 0;
  const QObject listener;
  QObject::connect(&window->session().worker(), &JobWorker::finished, &listener, [&] { ++outcomes; });
  type("iterations", "10000");
  waitUntil([&] { return window->session().worker().progress()->fraction() > 0; });
  for (const char* block : {"block8x8", "block32x32", "block256x1", "block13x7"}) click(block);
  type("iterations", "2");
  settle();
  EXPECT_EQ(outcomes, 1);
  EXPECT_EQ(outcome().used.block, (BlockSize{13, 7}));
  EXPECT_EQ(parametersIn(outcome().job).at("iterations"), 2);
}

TEST_P(Jobs, ALongJobShowsProgressAndIsCancelledByButtonOrKey) {
  start(jobOf("diffusion/plain", noise({600, 500}), {}, {"iterations=1"}));
  type("iterations", "10000");
  const auto& bar = find<QProgressBar>("jobProgress");
  waitUntil([&] { return bar.isVisible() && bar.value() > 0; });
  EXPECT_EQ(text("heatmapDetail"), "Working…");
  click("cancel");
  EXPECT_EQ(text("verdictBadge"), "Cancelled");
  EXPECT_FALSE(bar.isVisible());
  EXPECT_FALSE(find<QAction>("saveResult").isEnabled());

  press(Qt::Key_F5);
  waitUntil([&] { return bar.isVisible(); });
  press(Qt::Key_Escape);
  EXPECT_EQ(text("verdictBadge"), "Cancelled");
  press(Qt::Key_F5);  // the window now closes on a running job
}

TEST_P(Jobs, DevicesCanBeSwitchedBackAndForth) {
  start(jobOf("sobel/tiled", noise({60, 40, 3})));
  const Image first = shown("resultView");
  for (const char* item : {"automatic", "CPU emulator", "automatic"}) {
    choose("device", item);
    settle();
    EXPECT_EQ(outcome().device.emulated, item == std::string("CPU emulator") || cudaStatus().gpus.empty());
    EXPECT_TRUE(sameValues(shown("resultView"), first));
  }
}

}  // namespace
}  // namespace seamscope::test
