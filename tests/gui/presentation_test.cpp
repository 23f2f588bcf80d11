// Presentation mode, worked by keys.
#include <gmock/gmock.h>
#include <QScreen>
#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/options/job_text.hpp"
#include "core/support/text.hpp"
#include "tests/gui/presentation_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;

class Presenting : public PresentationTest {};
RUN_ON_EACH_DEVICE(Presenting);

constexpr const char* threeScenes = R"(
[[scene]]
caption = "{wrong} wrong in {block}"
size = "200x120"
filter = "triangular/no-halo"
[[scene]]
caption = "Lost: {wrong}"
image = "gone.png"
filter = "sobel"
[[scene]]
size = "200x120"
filter = "gradient/in-place"
zoom = [40, 30, 48, 32]
)";

TEST_P(Presenting, F11ShowsTheWorkbenchsOwnRunAndEscLeavesItAlone) {
  Job job = jobOf("gradient/in-place", noise({96, 64}));
  job.seed.reset();
  start(job);
  const Image race = outcome().evidence.comparison.output;
  press(Qt::Key_F11);
  waitForSlide();
  EXPECT_EQ(presentationWindow().geometry(), presentationWindow().screen()->geometry());
  EXPECT_TRUE(presented().evidence.comparison.output.isSameAs(race));
  EXPECT_EQ(caption(), outcome().diagnosis.findings.front().message);
  EXPECT_EQ(presentation().count(), std::ssize(loadTour({}).scenes) + 1);
  pressKey(Qt::Key_Escape);
  EXPECT_EQ(window->tours().presentationWindow(), nullptr);
  EXPECT_TRUE(outcome().evidence.comparison.output.isSameAs(race));
}

TEST_P(Presenting, AClickerStepsPastASceneThatCannotRun) {
  start(jobOf("sobel/plain", noise({32, 32})));
  present(threeScenes);
  EXPECT_EQ(caption(), grouped(presented().evidence.difference.defective()) + " wrong in 16×16");
  waitUntil([&] { return presentation().prepared(1) && presentation().prepared(2); });
  for (const auto& [key, index] : {std::pair{Qt::Key_PageUp, 0},
                                   {Qt::Key_PageDown, 1},
                                   {Qt::Key_Space, 2},
                                   {Qt::Key_Right, 2},
                                   {Qt::Key_Up, 1},
                                   {Qt::Key_Home, 0},
                                   {Qt::Key_End, 2},
                                   {Qt::Key_Left, 1}}) {
    QTest::keyClick(&presentationWindow(), key);
    EXPECT_EQ(presentation().index(), index);
    ASSERT_NE(presentation().result(), nullptr) << "it was to be prepared ahead";
  }
  EXPECT_EQ(caption(), "Lost: –");
  EXPECT_THAT(presentationWindow().accessibleDescription().toStdString(), HasSubstr("gone.png"));
}

TEST_P(Presenting, TheSlidesHeatmapIsTheOutcomes) {
  const Outcome striped = check(jobOf("sobel/short-grid", noise({100, 70})));
  start(jobOf("sobel/short-grid", striped.input));
  press(Qt::Key_F11);
  waitForSlide();
  SlidePainter painter;
  for (const QSize pixels : {QSize(1280, 720), QSize(1024, 768), QSize(3840, 2160)}) {
    const PaintedSlide painted = painter.paint(pixels, {presentation().scene(), *presentation().result()});
    ASSERT_EQ(painted.spots.size(), 2);
    const QRect box = painted.spots[1].box;
    EXPECT_TRUE(painted.image.rect().contains(box));
    EXPECT_GT(box.width(), pixels.width() / 3);
    const Image heat = fromQImage(painted.image.copy(box));
    EXPECT_NEAR(1.0 * countOf(heat, unwrittenColour) / static_cast<double>(heat.layout().pixels()),
                1 - 96 * 64 / 7000.0, 0.005);
    EXPECT_EQ(*heat.row<Rgb>(heat.height() - 2), unwrittenColour);
    EXPECT_EQ(*heat.row<Rgb>(1), matchColour);
  }
}

TEST_P(Presenting, KeysChangeTheJobAndEscTakesItToTheWorkbench) {
  start(jobOf("sobel/plain", noise({32, 32})));
  present(threeScenes);
  pressKey(Qt::Key_BracketRight);
  EXPECT_THAT(caption(), testing::EndsWith("wrong in 32×8"));
  pressKey(Qt::Key_U);
  EXPECT_FALSE(presented().isDefect());
  EXPECT_THAT(caption(), HasSubstr("The fix: triangular/tiled"));
  EXPECT_EQ(presentation().result()->code.title, "no-halo → tiled");
  pressKey(Qt::Key_U);
  pressKey(Qt::Key_1);
  EXPECT_THAT(caption(), testing::EndsWith("wrong in 8×8"));
  for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_K, Qt::Key_G, Qt::Key_H, Qt::Key_P, Qt::Key_Question}) {
    const Image before = slide();
    pressKey(key);
    EXPECT_GT(largestDifference(slide(), before), 30) << key;
  }
  pressKey(Qt::Key_Escape);  // closes the list of keys
  pressKey(Qt::Key_B);
  EXPECT_EQ(cv::norm(asMat(slide()), cv::NORM_INF), 0);
  pressKey(Qt::Key_Right);
  EXPECT_EQ(presentation().index(), 0);

  const Image shownResult = presented().evidence.comparison.output;
  const QRect zoom = presentation().scene().viewSettings.zoom->toRect();
  pressKey(Qt::Key_Escape);
  settle();
  EXPECT_EQ(window->session().job().workload->name(), "triangular/no-halo");
  EXPECT_EQ(window->session().job().block, (BlockSize{8, 8}));
  EXPECT_TRUE(outcome().evidence.comparison.output.isSameAs(shownResult));
  EXPECT_EQ(camera().shownRegion(), (Region{zoom.x(), zoom.y(), zoom.width(), zoom.height()}));
  EXPECT_FALSE(find<ViewArea>().isShown(View::Result));
  const Pixel worst = outcome().evidence.difference.placeOfDefect().value();
  camera().centreOn({worst.x + 0.5, worst.y + 0.5});
  const QPoint place = placeOf(worst);
  EXPECT_EQ(shown("heatmapView").row<Rgb>(place.y())[place.x()], heatRamp().row<Rgb>(0)[255]);
}

TEST_P(Presenting, TheTwinAndTheBlocksBesideArePreparedButRunningAgainIsNew) {
  start(jobOf("sobel/plain", noise({32, 32})));
  present(threeScenes);
  const auto isReadyAtOnce = [&](Qt::Key key) {
    waitUntil([&] { return presentation().progress() == nullptr; });
    QTest::keyClick(&presentationWindow(), key);
    const bool ready = presentation().result() != nullptr;
    waitForSlide();
    return ready;
  };
  const auto job = [&] { return presented().job.workload->name() + " " + blockText(presented().used.block); };
  for (const auto& [key, expected] : {std::pair{Qt::Key_BracketRight, "triangular/no-halo 32x8"},
                                      {Qt::Key_U, "triangular/tiled 32x8"},
                                      {Qt::Key_BracketLeft, "triangular/tiled 16x16"},
                                      {Qt::Key_U, "triangular/no-halo 16x16"}}) {
    EXPECT_TRUE(isReadyAtOnce(key)) << expected;
    EXPECT_EQ(job(), expected);
  }
  EXPECT_FALSE(isReadyAtOnce(Qt::Key_R));

  // A run that is overtaken by one that was ready must not replace it later.
  QTest::keyClick(&presentationWindow(), Qt::Key_8);
  QTest::keyClick(&presentationWindow(), Qt::Key_2);
  waitUntil([&] { return presentation().progress() == nullptr; });
  EXPECT_EQ(job(), "triangular/no-halo 16x16");
}

TEST_P(Presenting, ATalkGoesOnWhereItWasLeft) {
  start(jobOf("sobel/plain", noise({32, 32})));
  present(threeScenes);
  pressKey(Qt::Key_End);
  pressKey(Qt::Key_Escape);
  settle();
  press(Qt::Key_F11);
  waitForSlide();
  EXPECT_EQ(std::pair(presentation().index(), presentation().count()), std::pair(2, 3));
  pressKey(Qt::Key_Home);
  pressKey(Qt::Key_F11);
  // A question from the room is tried on the workbench, and then shown.
  window->session().editJob([](Job& job) { job.block = BlockSize{64, 2}; });
  settle();
  press(Qt::Key_F11);
  waitForSlide();
  EXPECT_EQ(std::pair(presentation().index(), presentation().count()), std::pair(1, 4));
  EXPECT_EQ(presented().used.block, (BlockSize{64, 2}));
  pressKey(Qt::Key_Right);
  EXPECT_EQ(caption(), "Lost: –");
  pressKey(Qt::Key_Escape);
  EXPECT_EQ(window->tours().place(), 1);
  EXPECT_EQ(window->session().job().block, (BlockSize{64, 2}));
}

TEST_P(Presenting, AutoplayGoesRoundAndRound) {
  start(jobOf("sobel/plain", noise({32, 32})));
  writeFile(folder / "booth.toml", std::string("version = 1") + threeScenes);
  window->tours().setTour(loadTour(folder / "booth.toml"));
  window->tours().presentFrom(0, 0.1);
  std::vector<int> seen;
  QObject::connect(&presentationWindow(), &PresentationWindow::slideShown, [&] {
    if (seen.empty() || seen.back() != presentation().index()) seen.push_back(presentation().index());
  });
  waitUntil([&] { return seen.size() >= 5; });
  seen.resize(5);
  EXPECT_THAT(seen, testing::ElementsAre(0, 1, 2, 0, 1));
  window.reset();
}

TEST_P(Presenting, AUsersKernelFlipsToItsFixedFile) {
  const std::string head =
      "__global__ void shift(const unsigned char* in, unsigned char* out, int width, int height) {\n"
      "  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
      "  if (x >= width || y >= height) return;\n";
  writeFile(folder / "bad.cu", head + "  out[y * width + x] += in[y * width + x];\n}\n");
  writeFile(folder / "good.cu", head + "  out[y * width + x] = in[y * width + x];\n}\n");
  writeFile(folder / "broken.cu", "__global__ void k(float* out) { out[0] = nothing; }");
  start(jobOf("sobel/plain", noise({32, 32})));
  present(
      "[[scene]]\npattern = 'noise'\nsize = '64x48'\nfixed_kernel = 'good.cu'\n"
      "kernel = { source = 'bad.cu', step = { args = 'in, out, width, height' } }\n[[scene]]\nkernel = "
      "'broken.cu'\n");
  EXPECT_TRUE(presented().isDefect());
  EXPECT_EQ(presentation().result()->code.title, "bad.cu");
  pressKey(Qt::Key_U);
  EXPECT_FALSE(presented().isDefect());
  EXPECT_EQ(presentation().result()->code.title, "bad.cu → good.cu");
  pressKey(Qt::Key_Right);
  EXPECT_THAT(presentationWindow().accessibleDescription().toStdString(), HasSubstr("broken.cu:1"));
}

}  // namespace
}  // namespace seamscope::test
