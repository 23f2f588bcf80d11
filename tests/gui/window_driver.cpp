#include "tests/gui/window_driver.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QSettings>

#include "core/files/save_image.hpp"
#include "gui/display/opengl.hpp"
#include "gui/files/qt_images.hpp"
#include "gui/viewer.hpp"

namespace seamscope::test {

void WindowTest::start(Job job) {
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, (folder / "settings").c_str());
  job.device = parseDevice(GetParam());
  window = std::make_unique<MainWindow>(job);
  window->resize(1280, 720);
  window->show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get()));
  if (job.image.empty()) {
    window->opener().openSample();
  } else {
    saveImage(folder / "start.npy", job.image);
    window->opener().openFile(folder / "start.npy");
  }
  waitUntil([&] { return window->session().outcome() != nullptr; });
}

void WindowTest::settle() {
  waitUntil([&] { return window->session().worker().progress() == nullptr; });
}

void WindowTest::waitUntil(const std::function<bool()>& condition) {
  if (!QTest::qWaitFor(condition, 60000)) throw Error("The window never got there.");
}

Image WindowTest::shown(const char* view) const {
  return fromQImage(find<ImageView>(view).grabFramebuffer().convertToFormat(QImage::Format_RGB32));
}

const Outcome& WindowTest::outcome() const {
  if (window->session().outcome() == nullptr) throw Error("There is no outcome: " + text("explanation"));
  return *window->session().outcome();
}

void WindowTest::click(const char* name) const {
  QWidget& widget = find(name);
  ASSERT_TRUE(widget.isVisible()) << name;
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

void WindowTest::type(const char* name, const QString& keys) const {
  QWidget& field = find(name);
  QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&field, Qt::Key_Backspace);
  QTest::keyClicks(&field, keys);
  QTest::keyClick(&field, Qt::Key_Return);
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
  window->activateWindow();
  waitUntil([&] { return QApplication::activeWindow() == window.get(); });
  find<ViewArea>().setFocus();
  QTest::keyClick(window->windowHandle(), key, modifiers);
}

}  // namespace seamscope::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
  seamscope::requestOpenGl();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  seamscope::setUpApplication();
  return RUN_ALL_TESTS();
}
