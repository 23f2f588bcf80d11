#include "tests/bench/presentation_bench.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QScreen>
#include "gui/model/tour/tour_file.hpp"
#include "gui/windows/presentation/presentation_window.hpp"
#include "tests/bench/measuring.hpp"

namespace seamscope::test {
namespace {

/// As a speaker does, who leaves time for the next scene to be prepared.
void speakUntilReady(const Presentation& presentation) {
  const auto pause = [](int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
  };
  while (!presentation.result() ||
         (presentation.neighbour(1) && !presentation.prepared(*presentation.neighbour(1))))
    pause(20);
  pause(1000);
}

double press(PresentationWindow& slides, Qt::Key key) {
  const Stopwatch watch;
  QKeyEvent event(QEvent::KeyPress, key, {});
  QApplication::sendEvent(&slides, &event);
  while (!slides.presentation().result()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  slides.repaint();
  QGuiApplication::sync();
  return watch.milliseconds();
}

}  // namespace

void benchPresentation() {
  PresentationWindow slides(loadTour({}), 0, "auto", 0);
  slides.setGeometry(slides.screen()->geometry());
  slides.showFullScreen();
  const Presentation& presentation = slides.presentation();
  const std::string screen = fmt::format("{}×{}", slides.width(), slides.height());
  report("a step of the built-in tour, " + screen, presentation.count() - 1, [&](int run) {
    const double time = run == 0 ? 0 : press(slides, Qt::Key_Right);
    speakUntilReady(presentation);
    return time;
  });
  press(slides, Qt::Key_Home);
  press(slides, Qt::Key_Right);
  speakUntilReady(presentation);
  report("a zoom on its second scene", 10,
         [&](int run) { return press(slides, run % 2 == 0 ? Qt::Key_Plus : Qt::Key_Minus); });
  const auto whenIdle = [&](Qt::Key key) {
    while (presentation.progress() != nullptr) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return press(slides, key);
  };
  report("the next block size there", 7, [&](int /*run*/) { return whenIdle(Qt::Key_BracketRight); });
  report("running it again, from the start", 5, [&](int /*run*/) { return whenIdle(Qt::Key_R); });
}

}  // namespace seamscope::test
