#pragma once

#include <gmock/gmock.h>

#include <QLabel>
#include <QTest>

#include "gui/widgets/views/view_area.hpp"
#include "gui/windows/workbench/main_window.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"

namespace seamscope::test {

/// Saves as another program would, and so may replace a file that the window has read.
void saveFromOutside(const std::filesystem::path& path, const Image& image);

double largestDifference(const Image& first, const Image& second);
int countOf(const Image& picture, Rgb colour);
/// How many separate runs of lit rows a heatmap has.
int stripesIn(const Image& heatmap);

inline std::string filterIn(const Job& job) {
  const auto* builtIn = job.workload.as<FilterWorkload>();
  return builtIn != nullptr ? builtIn->filter->name : "";
}
inline Parameters parametersIn(const Job& job) {
  return job.workload.get<FilterWorkload>().allParameters();
}

/// The real window, on each device, worked with mouse and keys.
class WindowTest : public OnEachDevice {
 protected:
  /// Shows the window, and waits for the outcome of the job on its image.
  void start(Job job);
  /// Waits until the current job or sweep has ended, one way or another, and its pictures are on the screen.
  void settle();
  static void waitUntil(const std::function<bool()>& condition, const char* file = __builtin_FILE(),
                        int line = __builtin_LINE());

  template <typename Child = QWidget>
  Child& find(const char* name = nullptr) const {
    auto* child = window->findChild<Child*>(name);
    if (child == nullptr)
      throw Error(std::string("The window has no such part: ") + (name != nullptr ? name : "?"));
    return *child;
  }
  std::string text(const char* label) const { return find<QLabel>(label).text().toStdString(); }
  /// What a view shows, as RGB u8.
  Image shown(const char* view) const;
  /// That part of the image in a view at actual size; by default, all of it.
  Image shownPixels(const char* view, std::optional<Region> region = {}) const;
  /// Where the middle of a pixel is in a view.
  QPoint placeOf(Pixel pixel) const;
  void pointAt(const char* view, Pixel pixel) const;
  void movePointer(const char* view, QPoint place) const;
  Camera& camera() const { return find<ViewArea>().camera(); }
  const Outcome& outcome() const;

  void click(const char* name) const;
  /// Clicks a combo box open, and picks the item with the keys.
  void choose(const char* name, const QString& item) const;
  /// Replaces a field's text, and presses Enter.
  void type(const char* name, const QString& keys) const;
  /// Types a name into the file dialog that is opening, and accepts it. Another may follow.
  void answerOneDialog(const std::filesystem::path& path) const;
  /// The same, and no dialog may be left.
  void answerDialog(const std::filesystem::path& path) const;
  void drop(const std::filesystem::path& path) const { dropAll({path}); }
  /// Drops a source file, and asks for its kernels alone if it has a main().
  void dropKernel(const std::filesystem::path& path) const;
  void dropAll(const std::vector<std::filesystem::path>& paths) const;
  /// A key for the window, with the focus on the views.
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
  /// The same, with the focus left where it is.
  void pressHere(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;

  TemporaryFolder folder;
  std::unique_ptr<MainWindow> window;
};

}  // namespace seamscope::test
