#include "tests/gui/window_driver.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPointer>
#include <QSettings>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/files/save_image.hpp"
#include "core/support/input_files.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/viewer.hpp"
#include "gui/widgets/program/program_dialog.hpp"
#include "gui/windows/workbench/pages.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// Each loses a few hundred bytes once, as Qt starts.
const char* __lsan_default_suppressions() {
  return "leak:libdbus-1.so\nleak:libfontconfig.so";
}
#endif

namespace seamscope::test {

void saveFromOutside(const std::filesystem::path& path, const Image& image) {
  allowReplacing(path);
  saveImage(path, image);
}

double largestDifference(const Image& first, const Image& second) {
  return cv::norm(asMat(first), asMat(second), cv::NORM_INF);
}

int countOf(const Image& picture, Rgb colour) {
  return static_cast<int>(std::count(picture.row<Rgb>(0), picture.row<Rgb>(picture.height()), colour));
}

int stripesIn(const Image& heatmap) {
  int stripes = 0;
  bool wasLit = false;
  for (int y = 0; y < heatmap.height(); ++y) {
    int lit = 0;
    for (int x = 0; x < heatmap.width(); ++x) lit += heatmap.at(x, y, 0) > 110;
    const bool isLit = lit > heatmap.width() / 8;
    stripes += isLit && !wasLit;
    wasLit = isLit;
  }
  return stripes;
}

void WindowTest::start(Job job) {
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, (folder / "settings").c_str());
  job.device = parseDevice(GetParam());
  QCursor::setPos(1900, 1190);  // off the window, which would probe the pixel under it
  window = std::make_unique<MainWindow>(job);
  window->resize(1280, 720);
  window->show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get()));
  if (job.image.empty()) {
    window->opener().openSample();
  } else {
    saveFromOutside(folder / "start.npy", job.image);
    window->opener().openFile(folder / "start.npy");
  }
  waitUntil([&] { return window->session().outcome() != nullptr; });
}

void WindowTest::settle() {
  waitUntil([&] {
    const Gallery& gallery = find<Gallery>();
    return !window->session().worker().isBusy() && !window->pictureFeed().isBusy() &&
           (!gallery.isVisible() || gallery.isUpToDate());
  });
}

void WindowTest::waitUntil(const std::function<bool()>& condition, const char* file, int line) {
  if (QTest::qWaitFor(condition, 60000)) return;
  QStringList words;
  for (const QWidget* widget : QApplication::allWidgets()) {
    if (const auto* label = qobject_cast<const QLabel*>(widget); label != nullptr && label->isVisible())
      words << label->text();
  }
  throw Error(QString("%1:%2: The window never got there. It says: %3")
                  .arg(file)
                  .arg(line)
                  .arg(words.join(" | "))
                  .toStdString());
}

Image WindowTest::shown(const char* view) const {
  return fromQImage(find<ImageView>(view).grabFramebuffer().convertToFormat(QImage::Format_RGB32));
}

Image WindowTest::shownPixels(const char* view, std::optional<Region> region) const {
  const Region wanted = region.value_or(Region::of(outcome().input.layout()));
  const QPoint corner = camera().corner().toPoint();
  return cropped(shown(view), {corner.x() + wanted.x, corner.y() + wanted.y, wanted.width, wanted.height});
}

QPoint WindowTest::placeOf(Pixel pixel) const {
  const QPointF place = camera().corner() + QPointF(pixel.x + 0.5, pixel.y + 0.5) * camera().zoom();
  return {qFloor(place.x()), qFloor(place.y())};
}

void WindowTest::pointAt(const char* view, Pixel pixel) const {
  movePointer(view, placeOf(pixel));
}

void WindowTest::movePointer(const char* view, QPoint place) const {
  // By way of a neighbour, since Qt drops a move to where the test before left the pointer.
  for (const QPoint step : {place + QPoint(1, 0), place})
    QTest::mouseMove(window->windowHandle(), find(view).mapTo(window.get(), step));
}

const Outcome& WindowTest::outcome() const {
  if (window->session().outcome() == nullptr) throw Error("There is no outcome: " + text("explanation"));
  return *window->session().outcome();
}

void WindowTest::click(const char* name) const {
  QWidget& widget = find(name);
  ASSERT_TRUE(widget.isVisible()) << name;
  if (widget.size().isEmpty())
    waitUntil([&] { return !widget.size().isEmpty(); });  // a new one is laid out later
  QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void WindowTest::choose(const char* name, const QString& item) const {
  auto& box = find<QComboBox>(name);
  click(name);
  QAbstractItemView* list = box.view();
  waitUntil([&] { return list->isVisible(); });
  QTest::keyClick(list, Qt::Key_Home);
  for (int row = 0; row < box.findText(item); ++row) QTest::keyClick(list, Qt::Key_Down);
  QTest::keyClick(list, Qt::Key_Return);
  ASSERT_EQ(box.currentText().toStdString(), item.toStdString());
}

void WindowTest::answerOneDialog(const std::filesystem::path& path) const {
  waitUntil([&] { return window->findChild<QFileDialog*>() != nullptr; });
  const QPointer dialog = &find<QFileDialog>();
  auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
  // Until the field has the keyboard, Qt adds what is typed to the selection, and Enter may open a folder.
  dialog->activateWindow();
  waitUntil([&] { return name->hasFocus(); });
  name->setText(path.c_str());
  QTest::keyClick(name, Qt::Key_Return);
  waitUntil([&] { return dialog.isNull(); });
}

void WindowTest::answerDialog(const std::filesystem::path& path) const {
  answerOneDialog(path);
  waitUntil([&] { return window->findChild<QFileDialog*>() == nullptr; });
}

void WindowTest::dropAll(const std::vector<std::filesystem::path>& paths) const {
  QList<QUrl> urls;
  for (const std::filesystem::path& path : paths) urls << QUrl::fromLocalFile(path.c_str());
  QMimeData data;
  data.setUrls(urls);
  QDragEnterEvent enter({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton,
                        Qt::ShiftModifier);
  QApplication::sendEvent(window.get(), &enter);
  ASSERT_TRUE(enter.isAccepted());
  QDropEvent release({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
  QApplication::sendEvent(window.get(), &release);
  EXPECT_EQ(release.dropAction(), Qt::CopyAction);
}

void WindowTest::dropKernel(const std::filesystem::path& path) const {
  drop(path);
  if (!definesMain(path.c_str())) return;
  waitUntil([&] { return window->findChild<ProgramDialog*>() != nullptr; });
  click("kernelsAloneButton");
  waitUntil([&] { return window->findChild<ProgramDialog*>() == nullptr; });
}

void WindowTest::type(const char* name, const QString& keys) const {
  QWidget& field = find(name);
  QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&field, Qt::Key_Backspace);
  QTest::keyClicks(&field, keys);
  QTest::keyClick(&field, Qt::Key_Return);
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
  find<Pages>().takeFocus();
  pressHere(key, modifiers);
}

void WindowTest::pressHere(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
  window->activateWindow();
  waitUntil([&] { return QApplication::activeWindow() == window.get(); });
  QTest::keyClick(window->windowHandle(), key, modifiers);
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

}  // namespace seamscope::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
  seamscope::requestOpenGl();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  // The user's own theme and panels must not reach the tests.
  const seamscope::test::TemporaryFolder settings;
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path().c_str());
  seamscope::setUpApplication();
  const int status = RUN_ALL_TESTS();
#ifdef __SANITIZE_ADDRESS__
  // Every window has gone. At exit the GL driver would be unloaded too, and its own globals would look lost.
  __lsan_do_leak_check();
#endif
  return status;
}
