// Keys, docks, themes, small and dense screens, and a restless user.
#include <malloc.h>

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDockWidget>
#include <QMenuBar>
#include <QOpenGLContext>
#include <QStatusBar>
#include <random>
#include <thread>

#include "core/array/convert.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_image.hpp"
#include "gpu/emulator/fiber.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/settings.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/workbench/pages.hpp"
#include "tests/gui/window_driver.hpp"
#include "tests/support/images.hpp"
#include "tests/support/program.hpp"

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace seamscope::test {
namespace {

/// With software OpenGL, textures are in it too.
double heapBytes() {
#ifdef __SANITIZE_ADDRESS__
  return static_cast<double>(__sanitizer_get_current_allocated_bytes());
#else
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
#endif
}

class EverydayUse : public WindowTest {};
RUN_ON_EACH_DEVICE(EverydayUse);

TEST_P(EverydayUse, TheFirstScreenIsCalmAndAllPanelsFitASmallOne) {
  start(jobOf("heat/plain", noise({40, 30})));
  const auto onDemand = {"inspectorDock", "profileDock", "displayBar", "passBar", "gallery", "changesView"};
  for (const char* part : onDemand) EXPECT_FALSE(find(part).isVisible()) << part;
  for (const Qt::Key key : {Qt::Key_I, Qt::Key_P, Qt::Key_B, Qt::Key_T}) press(key);
  EXPECT_EQ(window->size(), QSize(1280, 720));
  EXPECT_GE(find("heatmapView").height(), 150);
  for (const char* part :
       {"pair", "firstDifferenceButton", "pixelValues", "profile", "sweepButton", "showInputButton"})
    EXPECT_FALSE(find(part).visibleRegion().isEmpty()) << part;
  const auto& menus = find<QMenuBar>();
  EXPECT_GE(menus.width(), menus.sizeHint().width());
}

TEST_P(EverydayUse, EveryShortcutIsUniqueAndInTheListOfKeys) {
  start(jobOf("sobel/plain", noise({40, 30})));
  press(Qt::Key_Question);
  auto& list = find<QDialog>("keyList");
  EXPECT_TRUE(QRect(0, 0, 1280, 700).contains(list.rect())) << list.width() << "×" << list.height();
  // The widest typeface that the theme falls back on.
  for (QLabel* label : list.findChildren<QLabel*>()) {
    QFont font = label->font();
    font.setFamilies({"DejaVu Sans"});
    label->setFont(font);
  }
  settle();
  EXPECT_LE(list.sizeHint().width(), 1280);
  QStringList listed;
  for (const QLabel* label : list.findChildren<QLabel*>()) listed << label->text();
  QSet<QKeySequence> taken;
  for (const QAction* action : window->menuWidget()->findChildren<QAction*>()) {
    for (const QKeySequence& key : action->shortcuts()) {
      EXPECT_FALSE(taken.contains(key)) << key.toString().toStdString();
      taken << key;
    }
    EXPECT_TRUE(action->shortcut().isEmpty() ||
                listed.contains(action->shortcut().toString(QKeySequence::NativeText)));
  }
  EXPECT_GT(taken.size(), 45);
}

TEST_P(EverydayUse, TabReachesEveryControlAndKeysSelectARectangle) {
  start(jobOf("heat/plain", noise({40, 30})));
  for (const Qt::Key key : {Qt::Key_I, Qt::Key_P, Qt::Key_B, Qt::Key_T, Qt::Key_S}) press(key);
  settle();
  QSet<QString> reached;
  for (int step = 0; step < 120; ++step) {
    pressHere(Qt::Key_Tab);
    reached << QApplication::focusWidget()->objectName();
  }
  for (const char* name :
       {"blockWidth", "filter", "runs", "exposure", "fitRangeButton", "pixelX", "roi", "profileRow",
        "passIteration", "tileView13x7", "galleryAgainst", "sweepBlocks", "sectorsTab"})
    EXPECT_TRUE(reached.contains(name)) << name;

  press(Qt::Key_S);
  window->inspection().goTo({10, 10}, false);
  pressHere(Qt::Key_F6);
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Up}) pressHere(key, Qt::ShiftModifier);
  EXPECT_EQ(window->inspection().selection(), (Region{10, 9, 3, 2}));
  pressHere(Qt::Key_Escape);
  EXPECT_FALSE(window->inspection().selection() || window->inspection().pinned());
}

TEST_P(EverydayUse, DocksThemeAndBlockSizesAreRememberedBesideOlderSettings) {
  std::filesystem::create_directories(folder / "settings/seamscope");
  writeFile(folder / "settings/seamscope/seamscope.ini",
            "[General]\nversion=1\n\n[files]\nrecent=/a.png, /b.png\n");
  start(jobOf("sobel/plain", {}));
  const Rgb darkGround = shown("resultView").row<Rgb>(0)[0];
  for (const Qt::Key key : {Qt::Key_I, Qt::Key_F9, Qt::Key_B, Qt::Key_S}) press(key);
  type("sweepBlocks", "4x4, 5x3");
  window->addDockWidget(Qt::LeftDockWidgetArea, &find<QDockWidget>("inspectorDock"));
  press(Qt::Key_T, Qt::ControlModifier);
  window->close();

  theme::apply();
  start(jobOf("sobel/plain", {}));
  EXPECT_TRUE(find("inspectorDock").isVisible() && find("displayBar").isVisible() &&
              !find("jobDock").isVisible());
  EXPECT_EQ(window->dockWidgetArea(&find<QDockWidget>("inspectorDock")), Qt::LeftDockWidgetArea);
  EXPECT_EQ(find("sweepBlocks").property("text"), "4×4, 5×3");
  EXPECT_GT(shown("resultView").at(0, 0), 200);
  EXPECT_EQ(recentFiles(), (QStringList{"/a.png", "/b.png"}));

  press(Qt::Key_T, Qt::ControlModifier);
  find<QAction>("resetPanels").trigger();
  EXPECT_EQ(shown("resultView").row<Rgb>(0)[0], darkGround);
  EXPECT_TRUE(find("jobDock").isVisible() && !find("inspectorDock").isVisible());
}

TEST_P(EverydayUse, AWindowLeftMaximisedOpensSo) {
  start(jobOf("sobel/plain", noise({32, 32})));
  const Job job = window->session().job();
  window->setWindowState(Qt::WindowMaximized);
  window->close();
  window = std::make_unique<MainWindow>(job);
  window->show();
  EXPECT_TRUE(window->isMaximized());
  EXPECT_EQ(window->windowHandle()->windowState(), Qt::WindowMaximized);
}

TEST_P(EverydayUse, AClosedWindowKeepsNoOpenGlContextCurrent) {
  start(jobOf("sobel/plain", noise({32, 32})));
  window->repaint();
  ASSERT_NE(QOpenGLContext::currentContext(), nullptr);
  window->close();
  EXPECT_EQ(QOpenGLContext::currentContext(), nullptr);
}

TEST_P(EverydayUse, CopyPutsTheViewsOnTheClipboard) {
  start(jobOf("triangular/plain", filled({40, 30}, 77)));
  press(Qt::Key_C, Qt::ControlModifier);
  const QImage copy = QApplication::clipboard()->image();
  EXPECT_EQ(copy.size(), find<Pages>().size());
  EXPECT_EQ(copy.pixelColor(find("resultView").mapTo(&find<Pages>(), placeOf({20, 15}))), QColor(77, 77, 77));

  window->inspection().goTo({20, 15}, true);
  press(Qt::Key_C, Qt::ControlModifier);
  const QRect view(find("resultView").mapTo(&find<Pages>(), QPoint()), find("resultView").size());
  const Image marked =
      fromQImage(QApplication::clipboard()->image().copy(view).convertToFormat(QImage::Format_RGB32));
  EXPECT_LT(countOf(marked, {77, 77, 77}), view.width() * view.height() - 1000);
  EXPECT_TRUE(sameValues(marked, shown("resultView")));
}

TEST_P(EverydayUse, ADenseScreenGetsEveryDevicePixel) {
  // Rows that alternate survive only when one image pixel is drawn on at least one device pixel.
  std::vector<double> rows(64 * 560);
  for (int pixel = 0; pixel < 64 * 560; ++pixel) rows[pixel] = pixel / 64 % 2 * 255;
  saveImage(folder / "rows.png", imageOf({64, 560}, rows));
  const ProgramResult result =
      runSeamscope({folder / "rows.png", "--filter", "heat", "--set", "steps=0", "--device", GetParam(),
                    "--screenshot", folder / "dense.png"},
                   {"QT_SCALE_FACTOR=2", "XDG_CONFIG_HOME=" + folder.path().string()});
  ASSERT_EQ(result.status, 0) << result.errors;
  const Image screen = loadImage(folder / "dense.png").image;
  int mostEdges = 0;
  for (int x = 0; x < screen.width(); x += 8) {
    int edges = 0;
    for (int y = 1; y < screen.height(); ++y) edges += screen.at(x, y - 1) < 128 && screen.at(x, y) >= 128;
    mostEdges = std::max(mostEdges, edges);
  }
  EXPECT_GE(mostEdges, 280);
}

TEST_P(EverydayUse, TwoHundredRapidChangesEndOnTheRightPictureWithFlatMemory) {
  const std::array layouts{Layout{320, 200, 3}, Layout{257, 131}, Layout{200, 300, 4, PixelType::U16}};
  for (std::size_t index = 0; index < layouts.size(); ++index)
    saveImage(folder / (std::to_string(index) + ".npy"), noise(layouts[index]));
  start(jobOf("sobel/plain", noise(layouts[0])));
  for (const Qt::Key key : {Qt::Key_I, Qt::Key_P, Qt::Key_H}) press(key);

  const auto open = [&](const std::string& name) {
    window->opener().openFile(folder / name);
    waitUntil([&] { return text("imageName") == name && window->statusBar()->currentMessage().isEmpty(); });
  };
  const auto visitPages = [&] {
    for (const Qt::Key key : {Qt::Key_S, Qt::Key_D, Qt::Key_R, Qt::Key_S}) {
      press(key);
      settle();
    }
  };
  // A software OpenGL compiles, and keeps, code for each view and kind of texture when it first meets them.
  for (const char* name : {"0.npy", "1.npy", "2.npy"}) {
    open(name);
    for (const char* filter : {"gradient", "sobel"}) {
      choose("filter", filter);
      visitPages();
    }
  }

  std::mt19937 random(7);
  const auto change = [&](int step) {
    if (step % 3 == 0)
      return window->opener().openFile(folder / (std::to_string(random() % layouts.size()) + ".npy"));
    if (step % 3 == 1) return click(("block" + blockText(defaultSweepBlocks()[random() % 8])).c_str());
    find("filter").setProperty("currentIndex", static_cast<int>(random() % builtInFilters().size()));
  };
  const auto burst = [&] {
    for (int step = 0; step < 200; ++step) {
      change(step);
      if (step % 25 == 0) press(step % 50 == 0 ? Qt::Key_S : Qt::Key_D);
      QTest::qWait(static_cast<int>(random() % 12));
    }
    press(Qt::Key_R);
    open("1.npy");
    choose("filter", "sobel");
    choose("variant", "short-grid");
    click("block13x7");
    visitPages();  // so that the gallery holds the same each time
    QTest::qWait(100);
    // Which core met which block is chance, so their stacks are compared with a bound of their own.
    const auto stacks = emulator::Fiber::allStacks();
    EXPECT_LE(stacks.count, (std::thread::hardware_concurrency() + 1) * LaunchLimits().threads);
    return heapBytes() - static_cast<double>(stacks.count * stacks.bytesEach);
  };
  const double afterFirst = burst();
  // NVIDIA's OpenGL keeps buffers that come and go by several MB. What has leaked is in every later reading.
  std::vector<double> growth(GetParam() == "cuda" ? 4 : 1);
  std::ranges::generate(growth, [&] { return burst() - afterFirst; });
  // One change that leaked its smallest picture would make that 7 MB.
  EXPECT_LT(std::ranges::min(growth), 5e6) << testing::PrintToString(growth);

  press(Qt::Key_H);
  press(Qt::Key_0, Qt::ControlModifier);
  const Evidence expected = check(jobOf("sobel/short-grid", noise(layouts[1]), {13, 7})).evidence;
  EXPECT_LE(largestDifference(shownPixels("heatmapView"),
                              drawHeatmap(expected.comparison, expected.difference.largest)),
            5);
  EXPECT_TRUE(sameValues(shownPixels("resultView"), asDisplayed(expected.comparison.output, {0, 255})));
}

}  // namespace
}  // namespace seamscope::test
