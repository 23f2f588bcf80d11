// Editing a tour in the window, with mouse and keys.
#include <gmock/gmock.h>
#include <QLineEdit>
#include "gui/model/tour/caption.hpp"
#include "gui/windows/tour_editor/line_picker.hpp"
#include "gui/windows/tour_editor/scene_list.hpp"
#include "gui/windows/tour_editor/slide_preview.hpp"
#include "tests/gui/presentation_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class EditingATour : public PresentationTest {
 protected:
  void waitForPreview() const {
    waitUntil([&] {
      return window->findChild<SlidePreview*>() != nullptr && find<SlidePreview>().result() != nullptr;
    });
  }

  void edit(const std::string& text) {
    start(jobOf("sobel/plain", noise({32, 32})));
    writeFile(file, text);
    window->tours().setTour(loadTour(file));
    find<QAction>("editTour").trigger();
    waitForPreview();
  }

  static void clickRow(QListWidget& list, int row, Qt::KeyboardModifiers modifiers = {}) {
    list.scrollToItem(list.item(row));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, modifiers,
                      list.visualItemRect(list.item(row)).center());
  }

  std::vector<std::string> savedHeadings() const {
    std::vector<std::string> headings;
    for (const TourScene& scene : loadTour(file).scenes) headings.push_back(headingOf(scene).toStdString());
    return headings;
  }

  const std::filesystem::path file = folder / "talk.toml";
};
RUN_ON_EACH_DEVICE(EditingATour);

constexpr const char* twoScenes = R"(version = 1

# Take it slowly.
[[scene]]
caption = "A"
size = "64x48"
filter = "gradient/in-place"

[[scene]]
caption = "B"
size = "64x48"
filter = "box"
)";

TEST_P(EditingATour, ALecturerStartsATalkAndFillsIt) {
  start(jobOf("triangular/no-halo", noise({64, 48})));
  find<QAction>("startTour").trigger();
  answerDialog(file);
  waitForPreview();
  type("sceneTitle", "Seams \"1\"");
  find<QAction>("addWindowScene").trigger();
  type("sceneCaption", "{wrong} wrong {here}");
  click("verdictSwitch");
  click("sceneInput");
  find<QAction>("addTextSlide").trigger();
  QTest::keyClicks(&find("sceneText"), "Load the halo");
  click("presentScene");
  waitForSlide();
  EXPECT_EQ(presentation().index(), 2);
  EXPECT_EQ(presentationWindow().accessibleDescription(), "Load the halo") << "it was typed a moment before";
  pressKey(Qt::Key_Left);
  EXPECT_THAT(caption(), testing::MatchesRegex("[0-9,]+ wrong \\{here\\}"));
  EXPECT_FALSE(presentation().scene().viewSettings.verdict);
  EXPECT_THAT(presentation().scene().viewSettings.views,
              ElementsAre(View::Input, View::Result, View::Heatmap));
  pressKey(Qt::Key_Left);
  EXPECT_EQ(caption(), "Seams \"1\"");
}

TEST_P(EditingATour, ScenesAreMovedCopiedDeletedAndBroughtBack) {
  edit(twoScenes);
  type("sceneCaption", "C");
  click("sceneDown");
  EXPECT_THAT(savedHeadings(), ElementsAre("B", "C"));
  EXPECT_THAT(readFile(file), testing::AllOf(testing::StartsWith("version = 1"),
                                             HasSubstr("# Take it slowly.\n[[scene]]\ncaption = \"C\"")));
  find<QAction>("copyScene").trigger();
  type("sceneCaption", "D");
  clickRow(find<SceneList>(), 0);
  click("deleteScene");
  EXPECT_THAT(savedHeadings(), ElementsAre("C", "D"));
  SceneList& list = find<SceneList>();
  const QPoint top = list.visualItemRect(list.item(0)).topLeft() + QPoint(20, 2);
  QTest::mousePress(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(1)).center());
  QTest::mouseMove(list.viewport(), top);
  QTest::mouseRelease(list.viewport(), Qt::LeftButton, {}, top);
  EXPECT_THAT(savedHeadings(), ElementsAre("D", "C"));
  click("deleteScene");
  EXPECT_FALSE(find("deleteScene").isEnabled());
  while (find("undoEdit").isEnabled()) click("undoEdit");
  EXPECT_EQ(readFile(file), twoScenes);
}

TEST_P(EditingATour, LinesAreChosenByClickingOrTyping) {
  edit(twoScenes);
  const Image run = find<SlidePreview>().result()->outcome().evidence.comparison.output;
  clickRow(find<LinePicker>(), 8);
  clickRow(find<LinePicker>(), 11, Qt::ShiftModifier);
  clickRow(find<LinePicker>(), 9);
  EXPECT_EQ(find<QLineEdit>("sceneLines").text(), "9, 11-12");
  waitForPreview();
  const SceneResult& result = *find<SlidePreview>().result();
  EXPECT_EQ(result.code.lines.size(), 4);
  EXPECT_TRUE(result.outcome().evidence.comparison.output.isSameAs(run));
  const std::string saved = readFile(file);
  type("sceneLines", "9 to 12");
  EXPECT_THAT(text("tourProblem"), HasSubstr("not 'to'"));
  EXPECT_EQ(readFile(file), saved);
  type("sceneLines", "3");
  EXPECT_FALSE(find("tourProblem").isVisible());
  const ViewSettings view = loadTour(file).scenes[0].viewSettings;
  EXPECT_EQ(std::tie(view.lines, view.code), std::tuple(std::set{3}, true));
}

TEST_P(EditingATour, AScenesJobIsChangedInTheMainWindow) {
  edit(twoScenes);
  click("openScene");
  waitUntil([&] { return filterIn(window->session().job()) == "gradient"; });
  click("block32x8");
  settle();
  click("replaceScene");
  const TourScene scene = loadTour(file).scenes[0];
  EXPECT_EQ(std::tie(scene.caption, scene.job.block), std::tuple("A", BlockSize{32, 8}));
  EXPECT_THAT(readFile(file), HasSubstr("# Take it slowly."));
}

TEST_P(EditingATour, TheBuiltInTourIsEditedAsACopy) {
  start(jobOf("sobel/plain", noise({32, 32})));
  find<QAction>("editTour").trigger();
  answerDialog(file);
  waitForPreview();
  EXPECT_EQ(find<SlidePreview>().result()->failure, "");
  type("sceneTitle", "Mine");
  click("closeEditor");
  EXPECT_EQ(savedHeadings().front(), "Mine");
  EXPECT_NE(loadTour({}).scenes.front().title, "Mine");
}

TEST_P(EditingATour, AChartOfMemoryAccessesBecomesTwoWarps) {
  if (GetParam() != "emulator") GTEST_SKIP() << "a GPU charts its times";
  start(jobOf("box/plain", noise({64, 64}), {16, 16}, {"radius=1"}));
  press(Qt::Key_S);
  find<Pages>().sweep().setShowsChart(true);
  settle();
  window->tours().addView(file, "");
  press(Qt::Key_F11);
  waitForSlide();
  const std::vector<JobResult>& jobs = presentation().result()->jobs;
  ASSERT_EQ(jobs.size(), 2);
  EXPECT_GT(jobs[1].warp.value().counts.transactions, 2 * jobs[0].warp.value().counts.transactions);
}

TEST_P(EditingATour, AWorkingStateKeepsAKernelOfTheBuiltInTour) {
  start(jobOf("sobel/plain", noise({32, 32})));
  window->tours().open({});
  waitUntil([&] { return window->session().job().abilities().editable; });
  settle();
  window->tours().saveState(file);
  EXPECT_THAT(readFile(file), HasSubstr("source = \"talk-files/edges.cu\""));
  EXPECT_TRUE(exists(folder / "talk-files/edges.cuh"));
}

}  // namespace
}  // namespace seamscope::test
