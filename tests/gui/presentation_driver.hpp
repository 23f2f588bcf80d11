#pragma once

#include <QApplication>
#include "gui/model/qt_types.hpp"
#include "gui/windows/workbench/tours.hpp"
#include "tests/gui/window_driver.hpp"

namespace seamscope::test {

/// The main window, and the presentation that it opens.
class PresentationTest : public WindowTest {
 protected:
  PresentationWindow& presentationWindow() const {
    if (window->tours().presentationWindow() == nullptr) throw Error("There is no presentation.");
    return *window->tours().presentationWindow();
  }
  const Presentation& presentation() const { return presentationWindow().presentation(); }
  const Outcome& presented() const {
    if (!presentation().result()->failure.isEmpty())
      throw Error(presentation().result()->failure.toStdString());
    return presentation().result()->outcome();
  }
  std::string caption() const { return presentationWindow().accessibleName().toStdString(); }
  Image slide() const { return fromQImage(presentationWindow().grab().toImage()); }

  /// Also waits for the keyboard, since until then a key goes to the main window's shortcuts.
  void waitForSlide() const {
    waitUntil([&] {
      return presentation().result() != nullptr && presentationWindow().isVisible() &&
             presentationWindow().isActiveWindow();
    });
  }

  /// Presses a key in the presentation. It waits for the slide that follows, unless the key ends the
  /// presentation.
  void pressKey(Qt::Key key) const {
    QTest::keyClick(&presentationWindow(), key);
    if (window->tours().presentationWindow() != nullptr) waitForSlide();
  }

  /// Saves the scenes as talk.toml, and presents it.
  void present(const std::string& scenes, int version = 1) {
    writeFile(folder / "talk.toml", "version = " + std::to_string(version) + '\n' + scenes);
    window->tours().setTour(loadTour(folder / "talk.toml"));
    press(Qt::Key_F11, Qt::ShiftModifier);
    waitForSlide();
  }
};

}  // namespace seamscope::test
