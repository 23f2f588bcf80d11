// What a newcomer meets: the first screen, the window's own words, and results with nothing wrong.
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>

#include "core/compare/heatmap.hpp"
#include "core/files/save_image.hpp"
#include "gui/model/window_wording.hpp"
#include "gui/widgets/views/pixel_label.hpp"
#include "gui/windows/workbench/header.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FirstUse : public WindowTest {
 protected:
  void openKernel(const std::string& source) {
    writeFile(folder / "mine.cu", source);
    dropKernel(folder / "mine.cu");
    waitUntil([&] { return window->session().job().abilities().editable; });
    settle();
  }
};
RUN_ON_EACH_DEVICE(FirstUse);

TEST_P(FirstUse, TheInvitationOpensAKernelAndNoOtherResultStaysUnderIt) {
  start(jobOf("sobel/plain", noise({64, 48})));
  window->opener().openSample();
  waitUntil([&] { return window->session().document().path.isEmpty(); });
  window->invite();
  settle();
  EXPECT_TRUE(find("invitation").isVisible());
  writeFile(folder / "mine.cu", "__global__ void broken(float* out) { out[0] = missing; }");
  click("invitation:openKernel");
  answerDialog(folder / "mine.cu");
  waitUntil([&] { return window->session().state() == Session::State::Failed; });
  EXPECT_FALSE(find("invitation").isVisible());
  for (const char* view : {"resultView", "heatmapView"}) {
    EXPECT_TRUE(find(view).findChild<QLabel*>()->isVisible()) << view;
    EXPECT_EQ(find(view).findChild<QLabel*>()->text(), "mine.cu has not run") << view;
  }
}

TEST_P(FirstUse, ANoteNamesTheMenuThatGivesASecondImage) {
  start(jobOf("sobel/plain", noise({64, 48})));
  openKernel(
      R"(__global__ void pick(const uchar* first, const uchar* second, uchar* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y * width + x] = first[y * width + x] > 255 ? 0 : second[y * width + x];
}
void launch(uchar* a, uchar* b, uchar* c, int width, int height) {
  pick<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(a, b, c, width, height);
})");
  EXPECT_THAT(text("findingsNotes"), AllOf(HasSubstr("Kernel → Add an Input File"), Not(HasSubstr("--"))));

  Image flat({64, 48});
  std::fill_n(flat.data(), flat.layout().bytes(), std::byte{77});
  saveImage(folder / "flat.png", flat);
  find<QAction>("addInput").trigger();
  find<QInputDialog>().accept();
  answerDialog(folder / "flat.png");
  waitUntil([&] {
    const Outcome* latest = window->session().outcome();
    return latest != nullptr && sameValues(latest->evidence.comparison.output, flat);
  });
}

TEST_P(FirstUse, ACorrectFloatResultHasABlankHeatmapAndAShortReport) {
  start(jobOf("triangular/no-halo", noise({64, 48, 1, PixelType::F32})));
  const int withFinding = find("report").height();
  window->session().editJob([](Job& job) { job.workload = FilterWorkload("gaussian/plain"); });
  settle();
  ASSERT_GT(outcome().evidence.difference.rounding.count, 0U);
  EXPECT_EQ(countOf(shown("heatmapView"), roundingColour), 0);
  EXPECT_THAT(text("heatmapDetail"), HasSubstr("rounding is not drawn"));
  EXPECT_LT(find("report").height(), withFinding / 2);
  EXPECT_GE(find("verdictBar").height(), find("verdictBar").sizeHint().height());
  EXPECT_TRUE(find("findingsSummary").visibleRegion() == QRegion(find("findingsSummary").rect()));
  find<QAction>("rounding").trigger();
  EXPECT_GT(countOf(shown("heatmapView"), roundingColour), 0);
}

TEST_P(FirstUse, TheHeaderHasNoWordTwiceAndTheFilterListCountsFaults) {
  start(jobOf("sobel/plain", noise({64, 48})));
  QStringList words;
  for (const QMenu* menu : find<Header>().findChildren<QMenu*>()) words << menu->title().remove('&');
  for (const QToolButton* button : find<Header>().findChildren<QToolButton*>()) {
    if (button->icon().isNull()) words << button->text();
  }
  EXPECT_EQ(words.filter(QRegularExpression("^Runs?$")).size(), 1);

  const auto& filters = find<QComboBox>("filter");
  for (int index = 0; const Filter& filter : builtInFilters()) {
    EXPECT_EQ(filters.itemData(index++, Qt::AccessibleDescriptionRole).toString().section(' ', 0, 0).toInt(),
              std::ranges::count_if(filter.variants, &Variant::faulty))
        << filter.name;
  }
}

TEST_P(FirstUse, QuickClicksWaitForNoFrame) {
  start(jobOf("sobel/plain", noise({64, 48})));
  struct PaintCount : QObject {
    int paints = 0;
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
      paints += static_cast<int>(event->type() == QEvent::Paint);
      return false;
    }
  } count;
  QTest::qWait(100);  // just after a frame, Qt itself puts a repaint off
  find("block8x8").installEventFilter(&count);
  for (int clicks = 0; clicks < 5; ++clicks) QTest::mouseClick(&find("block8x8"), Qt::LeftButton);
  EXPECT_EQ(count.paints, 0);
  settle();
  waitUntil([&] { return count.paints > 0; });
  EXPECT_EQ(outcome().used.block, (BlockSize{8, 8}));
}

TEST(PixelLabels, NoNumberIsWiderThanItsPixel) {
  Outcome outcome;
  outcome.input = Image({1, 1, 1, PixelType::F32});
  for (const auto& [value, label] : {std::pair{0.5F, "0.5"},
                                     {-0.123456F, "−0.1235"},
                                     {-0.0123456F, "−0.0123"},
                                     {1.23456e-5F, "1.23e−5"},
                                     {-1.23456e-12F, "−1e−12"},
                                     {1234567.0F, "1.235e6"},
                                     {-0.000123F, "−1e−4"}}) {
    *outcome.input.row<float>(0) = value;
    EXPECT_EQ(labelOf(outcome, View::Input, {}, {0, 0}, 0).text.toStdString(), label);
  }
}

TEST(WindowWording, OptionsBecomeFieldsAndMenus) {
  for (const auto& [core, window] : std::initializer_list<std::pair<std::string, std::string>>{
           {"If it does not, give --args 'dst=out'.", "If it does not, type out in the field \"dst\"."},
           {"Give its size as in --args 'h=out(256, 1)'.",
            "Give its size as out(256, 1), in the field \"h\"."},
           {"r=2 is a trial value; --args gives your own.",
            "r=2 is a trial value; the side panel's fields give your own."},
           {"if yours is not 16×16, give it with --block.",
            "if yours is not 16×16, give it under Block Size."},
           {"A corrected launch of k: --block 8x8 --grid '4, 3'.",
            "A corrected launch of k has blocks of 8x8, in a grid of 4, 3."},
           {"Give them as in -D A=VALUE -D B=VALUE.",
            "Give them as A=VALUE B=VALUE, in the field \"defines\"."},
           {"Choose one with --entry, or", "Choose one in the side panel, or"},
           {"use --ignore-border 2.", "ignore a border of 2 in the inspector."},
           {"--axes dhw reads it as", "File → Read the Axes As → dhw reads it as"},
           {"line 3 has i-- and a - -D", "line 3 has i-- and a - -D"}})
    EXPECT_EQ(inWindowWording(core).toStdString(), window);
}

}  // namespace
}  // namespace seamscope::test
