// The findings panel, and what choosing a finding does.
#include <QApplication>
#include <QClipboard>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolButton>

#include "gui/widgets/findings/findings_panel.hpp"
#include "gui/widgets/source/code_editor.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Findings : public WindowTest {
 protected:
  const Finding& rootCause() const { return outcome().diagnosis.findings.at(0); }
  const FindingSelection& findingSelection() const { return window->inspection().findingSelection(); }
  CodeEditor& editor() const { return find<CodeEditor>(); }
  int whitePixels() const { return countOf(shown("heatmapView"), {255, 255, 255}); }
  static std::string clipboard() { return QApplication::clipboard()->text().toStdString(); }
};
RUN_ON_EACH_DEVICE(Findings);

TEST_P(Findings, TheTraceCanBeSwitchedOffAndOn) {
  start(jobOf("triangular/missing-barrier", noise({70, 50})));
  for (const bool traced : {false, true}) {
    find<QAction>("trace").trigger();
    settle();
    EXPECT_EQ(outcome().evidence.trace != nullptr, traced);
    EXPECT_EQ(find<QAction>("trace").isChecked(), traced);
  }
  EXPECT_EQ(text("findingCause") + " " + text("findingEvidence"), "shared-race proven");
}

TEST_P(Findings, TheFirstScreenGivesTheWholeAnswerOnceAndKeepsItsShape) {
  start(jobOf("gradient/in-place", {}));
  EXPECT_EQ(text("findingCause") + " " + text("findingEvidence"), "global-race proven");
  EXPECT_EQ(text("findingMessage"), rootCause().message);
  EXPECT_EQ(text("findingFix"), rootCause().fix);
  EXPECT_FALSE(find("explanation").isVisible());
  for (const bool withSource : {false, true}) {
    if (withSource) press(Qt::Key_K);
    QApplication::processEvents();
    for (const char* part : {"findingMessage", "findingFix", "findingPlace", "findingShowFix"})
      EXPECT_EQ(find(part).visibleRegion().boundingRect(), find(part).rect()) << part << withSource;
    EXPECT_GE(std::min(find("heatmapView").width(), find("heatmapView").height()), 220);
  }

  const QSize views = find("heatmapView").size();
  click("showTwin");
  settle();
  EXPECT_EQ(text("findingsSummary"), "Every pixel equals the CPU reference.");
  EXPECT_EQ(window->findChild<QWidget*>("finding"), nullptr);
  EXPECT_EQ(find("heatmapView").width(), views.width());
  EXPECT_GT(find("heatmapView").height(), views.height() + 100);  // it gets the room of the findings
  choose("variant", "in-place");
  settle();
  EXPECT_EQ(find("heatmapView").size(), views);
  EXPECT_EQ(window->size(), QSize(1280, 720));
}

TEST_P(Findings, FoldedAwayTheVerdictNamesTheCause) {
  start(jobOf("sobel/short-grid", noise({100, 70})));
  const int height = find("heatmapView").height();
  press(Qt::Key_F8);
  EXPECT_TRUE(find("explanation").isVisible() && !find("findings").isVisible());
  EXPECT_THAT(text("explanation"), testing::StartsWith("unwritten: "));
  EXPECT_GT(find("heatmapView").height(), height + 100);

  window->close();
  start(jobOf("sobel/short-grid", noise({100, 70})));
  EXPECT_FALSE(find("findings").isVisible());
  press(Qt::Key_F8);
  EXPECT_TRUE(find("finding").hasFocus());
  EXPECT_EQ(find("heatmapView").height(), height);
  press(Qt::Key_S);
  EXPECT_FALSE(find("findings").isVisible());
}

TEST_P(Findings, ChoosingZoomsOutlinesAndMarksUntilEsc) {
  start(jobOf("gradient/in-place", {}));
  EXPECT_EQ(whitePixels(), 0);
  click("findingMessage");
  settle();
  const Finding& race = rootCause();
  const Region seen = camera().visibleRegion();
  EXPECT_TRUE(seen.contains(race.example.value()));
  EXPECT_LT(seen.width, 100);
  ASSERT_FALSE(race.outlines.empty());
  for (const Region& block : race.outlines) {
    const QPointF corner = camera().corner() + QPointF(block.x, block.y) * camera().zoom();
    EXPECT_EQ(shown("heatmapView").row<Rgb>(qRound(corner.y()))[qRound(corner.x())], (Rgb{255, 255, 255}));
  }
  EXPECT_TRUE(editor().isVisible());
  const auto own = std::ranges::find(race.places, "gpu/kernels/gradient.cu",
                                     [](const Finding::Place& place) { return place.source.file; });
  ASSERT_NE(own, race.places.end());
  EXPECT_THAT(editor().messageAt(own->source.line).toStdString(), HasSubstr(own->access));
  EXPECT_TRUE(editor().viewport()->rect().contains(editor().cursorRect()));

  press(Qt::Key_Escape);
  EXPECT_EQ(whitePixels(), 0);
  EXPECT_EQ(editor().messageAt(own->source.line), "");
  EXPECT_GE(camera().visibleRegion().width, 587);
}

TEST_P(Findings, KeysChooseAndANewOutcomeEndsTheChoiceButALoopDoesNot) {
  start(jobOf("gradient/in-place", noise({100, 70})));
  find("finding").setFocus();
  pressHere(Qt::Key_Return);
  EXPECT_NE(findingSelection().chosen(), nullptr);
  pressHere(Qt::Key_Return);
  EXPECT_EQ(findingSelection().chosen(), nullptr);

  press(Qt::Key_Y);
  press(Qt::Key_L);
  waitUntil([&] { return outcome().variation.runs >= 3; });
  press(Qt::Key_L);
  settle();
  EXPECT_GT(whitePixels(), 100);
  click("block32x8");
  settle();
  EXPECT_EQ(whitePixels(), 0);
  for (const int line : editor().markedLines()) EXPECT_EQ(editor().messageAt(line), "");
}

TEST_P(Findings, APlaceLeadsIntoAUsersHeaderAndNamesStayPlainText) {
  start(jobOf("sobel/plain", noise({75, 53})));
  writeFile(folder / "<i>&.h", "\n\n__device__ void put(uchar* p, int i, int v) {\n  p[i] = v;\n}\n");
  writeFile(folder / "k.cu",
            "#include \"<i>&.h\"\n"
            "__global__ void k(const uchar* src, uchar* dst, int width, int height) {\n"
            "  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
            "  if (x < width && y < height) put(dst, (y + 1) * width + x, src[y * width + x]);\n}\n");
  drop(folder / "k.cu");
  waitUntil([&] { return window->session().job().abilities().editable; });
  settle();
  EXPECT_EQ(text("findingCause"), "out-of-bounds");
  EXPECT_EQ(find<QToolButton>("findingPlace").text(), "<i>&&.h:4");
  for (const QLabel* label : find("findings").findChildren<QLabel*>())
    EXPECT_EQ(label->textFormat(), Qt::PlainText);
  click("findingPlace");
  EXPECT_EQ(editor().textCursor().block().text(), "  p[i] = v;");
  EXPECT_NE(editor().messageAt(4), "");
}

TEST_P(Findings, TextIsCopiedByTheSelectionTheFindingOrWhole) {
  start(jobOf("sobel/short-grid", noise({100, 70})));
  auto& message = find<QLabel>("findingMessage");
  message.setFocus();
  message.setSelection(0, 7);
  pressHere(Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(clipboard(), rootCause().message.substr(0, 7));
  find("finding").setFocus();
  pressHere(Qt::Key_C, Qt::ControlModifier);
  EXPECT_THAT(clipboard(),
              AllOf(testing::StartsWith("unwritten (proven)"), testing::EndsWith(rootCause().fix)));
  press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_THAT(clipboard(), AllOf(HasSubstr("sobel/short-grid"), HasSubstr(rootCause().fix)));
}

TEST_P(Findings, NotesAreShownWithOrWithoutADefect) {
  start(jobOf("sobel/short-grid", noise({64, 48})));
  ASSERT_FALSE(outcome().notes.empty());
  for (const std::string& note : outcome().notes) EXPECT_THAT(text("findingsNotes"), HasSubstr(note));
  EXPECT_TRUE(find("findingsNotes").isVisible() && find("toggleFixButton").isVisible());
  EXPECT_FALSE(find<QAction>("nextFinding").isEnabled());
}

}  // namespace
}  // namespace seamscope::test
