// What the views really draw, read back from the screen.
#include <fmt/core.h>

#include <QApplication>
#include <QWheelEvent>
#include <cmath>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/files/save_image.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/gl/picture_set_builder.hpp"
#include "gui/model/qt_types.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using enum PixelType;

class Views : public WindowTest {};
RUN_ON_EACH_DEVICE(Views);

TEST_P(Views, TheResultIsDrawnPixelForPixelInEveryLayout) {
  for (const PixelType type : {U8, U16, F32}) {
    for (const int channels : {1, 3, 4}) {
      start(jobOf("triangular/tiled", noise({61, 43, channels, type})));
      press(Qt::Key_0, Qt::ControlModifier);
      const Comparison& comparison = outcome().evidence.comparison;
      const DisplayRange range = displayRange(comparison.reference.image);
      const Image screen = shownPixels("resultView");
      double worst = 0;
      for (int y = 0; y < 43; ++y) {
        for (int sample = 0; sample < 61 * 3; ++sample) {
          const double value = comparison.output.at(sample / 3, y, sample % 3 % channels);
          const double shade = 255 * std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0);
          worst = std::max(worst, std::abs(screen.at(sample / 3, y, sample % 3) - shade));
        }
      }
      EXPECT_LT(worst, 0.6) << describe(outcome().input.layout());
    }
  }
}

TEST_P(Views, TheHeatmapOnScreenIsTheOneThatIsSaved) {
  cv::Mat levels;
  asMat(noise({150, 101, 3})).convertTo(levels, CV_32F, 1.0 / 255);
  const Image withNan = withSample(noise({75, 51, 1, F32}), 15, 15, 0, NAN);
  for (const Job& job :
       {jobOf("gradient/in-place", noise({75, 51, 4})), jobOf("sobel/short-grid", noise({75, 51, 3, U16})),
        jobOf("diffusion/in-place", noise({75, 51, 1, U16})), jobOf("heat/tiled", noise({75, 51})),
        jobOf("triangular/no-halo", withNan), jobOf("prewitt/plain", fromMat(levels))}) {
    start(job);
    find<QAction>("rounding").trigger();
    press(Qt::Key_0, Qt::ControlModifier);
    const Evidence& evidence = outcome().evidence;
    ASSERT_NE(outcome().diagnosis.verdict, Verdict::Match) << job.workload->name();
    // One step of the ramp, where single and double precision round to different sides.
    EXPECT_LE(largestDifference(shownPixels("heatmapView"),
                                drawHeatmap(evidence.comparison, evidence.difference.largest)),
              5)
        << job.workload->name();
  }
}

TEST_P(Views, TheHeatmapAllowsForRoundingNearAnExtremeValue) {
  const Image flat = filled({40, 30, 1, F32}, 0.5);
  const Image reference = withSample(flat, 10, 10, 0, 1e6);
  saveImage(folder / "reference.npy", reference);
  // The first error is rounding for a value of that size. The second, which is smaller, is a defect.
  saveImage(folder / "output.npy", withSample(withSample(flat, 10, 10, 0, 1e6 + 0.125), 30, 20, 0, 0.5625));
  start(jobOf("sobel/plain", flat));
  dropAll({folder / "output.npy", folder / "reference.npy"});
  waitUntil([&] { return !window->session().document().comparedWith.empty(); });
  settle();
  press(Qt::Key_0, Qt::ControlModifier);
  const Evidence& evidence = outcome().evidence;
  ASSERT_FALSE(evidence.comparison.reference.localTolerance.empty());
  ASSERT_EQ(evidence.difference.wrong.count, 1);
  const Image screen = shownPixels("heatmapView");
  EXPECT_EQ(screen.row<Rgb>(10)[10], roundingColour);
  EXPECT_LE(largestDifference(screen, drawHeatmap(evidence.comparison, evidence.difference.largest)), 5);
}

TEST_P(Views, OneWrongPixelStaysVisibleAtEveryZoom) {
  const Layout layout{1499, 1023};
  OffscreenSurface surface;
  Device& chosen = device();
  Camera linked;
  ImageView view(linked);
  view.resize(301, 203);
  view.show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(&view));
  linked.setViewSize(view.size() * view.devicePixelRatio());
  linked.setImageSize({layout.width, layout.height});

  for (const QPoint pixel :
       {QPoint(0, 0), QPoint(1498, 1022), QPoint(1497, 0), QPoint(767, 511), QPoint(333, 1021)}) {
    SharedContext context(surface);
    PictureSetBuilder builder;
    const Image right = filled(layout, 100);
    GuardedBuffer buffer(chosen, layout);
    buffer.upload(withSample(right, pixel.x(), pixel.y(), 0, 101));
    builder.begin({}, chosen.info(),
                  [&](const PictureSet& pictures) { view.setContent({pictures[View::Heatmap]}); });
    builder.inputReady(right);
    builder.resultReady(chosen, {buffer.view()});
    builder.referenceReady({right});

    for (int step = 0; step < 48; ++step) {
      linked.zoomTo(0.025 * std::pow(1.11, step));
      linked.pan(QPointF(150.3, 100.6) - linked.corner() - pixel * linked.zoom());
      const int lit = countOf(fromQImage(view.grabFramebuffer().convertToFormat(QImage::Format_RGB32)),
                              heatRamp().row<Rgb>(0)[255]);
      EXPECT_GE(lit, 1) << "zoom " << linked.zoom() << " at " << pixel.x() << ", " << pixel.y();
      EXPECT_LE(lit, std::pow(std::ceil(linked.zoom()) + 1, 2));
    }
    view.setContent({});
    context.makeCurrent();  // for the textures' sake, after the view has used its own
  }
}

TEST_P(Views, APictureIsAveragedWhenZoomedOut) {
  // Taller than one band of the texture's upload: a checkerboard of 40 and 200 above one of 0 and 100.
  Image board({1024, 1400});
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      board.row<std::uint8_t>(y)[x] = (x + y) % 2 == 0 ? (y < 700 ? 40 : 0) : (y < 700 ? 200 : 100);
    }
  }
  start(jobOf("sobel/plain", board));
  press(Qt::Key_1);
  camera().zoomTo(0.11);
  const Image screen = shown("inputView");
  for (const auto& [row, mean] : {std::pair{100, 120}, {600, 120}, {800, 50}, {1350, 50}}) {
    const QPoint place = (camera().corner() + QPointF(500, row) * camera().zoom()).toPoint();
    EXPECT_NEAR(screen.at(place.x(), place.y()), mean, 1);
  }
}

TEST_P(Views, AThinImageDoesNotVanish) {
  start(jobOf("triangular/plain", filled({4000, 2}, 200)));
  EXPECT_GE(countOf(shown("resultView"), {200, 200, 200}), find("resultView").width() - 1);
}

TEST_P(Views, ZoomAndPanAreLinked) {
  start(jobOf("sobel/plain", noise({400, 300, 3})));
  press(Qt::Key_3);
  const Image fitted = shown("resultView");
  QWidget& heatmap = find("heatmapView");
  const QPointF pointer = heatmap.rect().center() + QPoint(-40, 30);
  const QPointF under = camera().toImage(pointer);
  const double zoom = camera().zoom();
  QWheelEvent wheel(pointer, heatmap.mapToGlobal(pointer), {}, {0, 720}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&heatmap, &wheel);
  EXPECT_DOUBLE_EQ(camera().zoom(), 4 * zoom);
  EXPECT_LT((camera().toImage(pointer) - under).manhattanLength(), 2 / zoom);

  const QPointF corner = camera().corner();
  QTest::mousePress(&heatmap, Qt::LeftButton, {}, {100, 100});
  QTest::mouseMove(&heatmap, {130, 80});
  QTest::mouseRelease(&heatmap, Qt::LeftButton, {}, {130, 80});
  EXPECT_EQ(camera().corner(), corner + QPointF(30, -20));
  EXPECT_FALSE(sameValues(shown("resultView"), fitted));
  EXPECT_TRUE(sameValues(shown("resultView"), shown("referenceView")));

  click("block8x8");
  settle();
  EXPECT_EQ(camera().corner(), corner + QPointF(30, -20));
  press(Qt::Key_F);
  EXPECT_TRUE(sameValues(shown("resultView"), fitted));
  press(Qt::Key_0, Qt::ControlModifier);
  press(Qt::Key_Plus);
  EXPECT_EQ(camera().zoom(), 2);
  waitUntil([&] { return text("zoomStatus") == "zoom 200%"; });
}

TEST_P(Views, AnInputOfAnotherSizeIsFittedWithinTheResult) {
  struct Case {
    Layout input;
    /// The input's pixel at the result's (30, 20), and whether the input reaches the result's left edge.
    Pixel pixel;
    bool reachesEdge;
  };
  for (const auto& [layout, pixel, reachesEdge] :
       {Case{{120, 90}, {91, 61}, true}, {{20, 15}, {15, 10}, true}, {{20, 30}, {19, 20}, false}}) {
    SCOPED_TRACE(describe(layout));
    const Pixel probed{reachesEdge ? 30 : 29, 20};
    Outcome resized = check(jobOf("triangular/plain", filled({40, 30}, 90)));
    resized.input = withSample(filled(layout, 60), pixel.x, pixel.y, 0, 255);
    start(jobOf("triangular/plain", resized.input));
    window->inspection().pin(Pixel{layout.width - 1, layout.height - 1});
    window->session().adopt(resized);
    press(Qt::Key_1);
    press(Qt::Key_I);
    settle();
    EXPECT_EQ(camera().imageSize(), QSize(40, 30));
    EXPECT_EQ(window->inspection().imageRegion(), (Region{0, 0, 40, 30}));
    EXPECT_EQ(window->inspection().pinned().has_value(), layout.width < 40);

    window->inspection().pin({});
    const auto shadeAt = [&](const char* view, Pixel place) {
      camera().zoomTo(24);
      camera().centreOn({place.x + 0.5, place.y + 0.5});
      return shown(view).at(placeOf(place).x(), placeOf(place).y());
    };
    EXPECT_EQ(shadeAt("inputView", probed), 255);
    EXPECT_EQ(shadeAt("inputView", {0, 29}) == 60, reachesEdge);
    EXPECT_EQ(shadeAt("resultView", {39, 29}), 90);
    window->inspection().pin(probed);
    EXPECT_THAT(text("routeStatus"),
                testing::HasSubstr(fmt::format("input ({}, {}) 255 · GPU 90", pixel.x, pixel.y)));
    window->inspection().pin(Pixel{0, 29});
    EXPECT_EQ(text("routeStatus").find("input") != std::string::npos, reachesEdge);

    // Close enough for printed values, in the corners, where the two pictures end at different pixels.
    window->inspection().changeLook([](Look& look) {
      look.wipe = look.margins = true;
      look.pair = {View::Result, View::Input};
    });
    for (const Pixel corner : {Pixel{0, 0}, {39, 29}}) {
      window->inspection().goTo(corner, true);
      camera().zoomTo(200);
      for (const char* view : {"inputView", "resultView", "heatmapView"}) EXPECT_FALSE(shown(view).empty());
    }
  }
}

TEST_P(Views, PanesShowSinglyOrSideBySide) {
  start(jobOf("sobel/plain", noise({40, 30})));
  const auto visible = [&] {
    std::string initials;
    for (const char* view : {"inputView", "resultView", "referenceView", "heatmapView"})
      initials += find(view).isVisible() ? view[0] : '-';
    return initials;
  };
  EXPECT_EQ(visible(), "-r-h");
  click("showInputButton");
  press(Qt::Key_3);
  EXPECT_EQ(visible(), "irrh");
  EXPECT_EQ(find("inputView").size(), find("heatmapView").size());
  QTest::mouseDClick(&find("heatmapView"), Qt::LeftButton);
  EXPECT_EQ(visible(), "---h");
  press(Qt::Key_4);
  EXPECT_EQ(visible(), "---h");
  EXPECT_TRUE(find<QAction>("showHeatmap").isChecked());

  const QPointF corner = camera().corner();
  press(Qt::Key_Left, Qt::ControlModifier);
  EXPECT_GT(camera().corner().x(), corner.x());
  QTest::mouseDClick(&find("heatmapView"), Qt::LeftButton);
  EXPECT_EQ(visible(), "irrh");
}

TEST_P(Views, TheGridMarksBlockStartsAndHidesNoDefect) {
  start(jobOf("triangular/no-halo", withSample(filled({60, 40}, 60), 26, 14, 0, 255), {13, 7}));
  press(Qt::Key_0, Qt::ControlModifier);
  const Image result = shownPixels("resultView");
  const Image heatmap = shownPixels("heatmapView");
  press(Qt::Key_G);
  const Image ruledResult = shownPixels("resultView");
  const Image ruledHeatmap = shownPixels("heatmapView");
  ASSERT_GT(outcome().evidence.difference.wrong.count, 0);
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 60; ++x) {
      const bool onGrid = x % 13 == 0 || y % 7 == 0;
      EXPECT_EQ(ruledResult.row<Rgb>(y)[x] != result.row<Rgb>(y)[x], onGrid);
      EXPECT_EQ(ruledHeatmap.row<Rgb>(y)[x] != heatmap.row<Rgb>(y)[x],
                onGrid && heatmap.row<Rgb>(y)[x] == matchColour);
    }
  }
}

TEST_P(Views, AlphaIsIgnoredUntilAskedFor) {
  start(jobOf("triangular/plain", imageOf({1, 1, 4}, {200, 100, 50, 0})));
  press(Qt::Key_0, Qt::ControlModifier);
  EXPECT_EQ(samplesOf(shownPixels("resultView")), (std::vector<double>{200, 100, 50}));
  press(Qt::Key_A);
  EXPECT_EQ(shownPixels("resultView").at(0, 0, 0), shownPixels("resultView").at(0, 0, 2));
}

TEST_P(Views, LegendsGiveTheRangeAndTheGainInPixelUnits) {
  start(jobOf("prewitt/byte-overflow", imageOf({2, 1, 1, U16}, {291, 694})));
  press(Qt::Key_1);
  EXPECT_EQ(find("inputLegend").accessibleDescription(), "291, 694");
  EXPECT_GT(countOf(shown("inputView"), {255, 255, 255}), 1000);
  // 3 · 403 = 1209, which wraps to 185.
  EXPECT_THAT(find("heatmapLegend").accessibleDescription().toStdString(),
              testing::MatchesRegex("> 0, .*, 1024"));
}

}  // namespace
}  // namespace seamscope::test
