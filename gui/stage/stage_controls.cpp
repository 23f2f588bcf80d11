// The stage's part that follows the presenter's keys and mouse.
#include <QKeyEvent>
#include "gui/stage/stage_window.hpp"
#include "gui/theme.hpp"

namespace seamscope {

QList<StageWindow::Key> StageWindow::makeKeys() {
  using namespace Qt;
  const auto flag = [](bool& on) { return [&on](int) { on = !on; }; };
  const auto hasFinding = [this] {
    return outcome() != nullptr && show_.take()->shots.front().frame.risk.texture;
  };
  return {
      {{Key_Right, Key_Down, Key_PageDown, Key_Space},
       tr("→   Space   Page Down"),
       tr("Next scene"),
       [this](int) { step(1); }},
      {{Key_Left, Key_Up, Key_PageUp, Key_Backspace},
       tr("←   Page Up"),
       tr("The scene before"),
       [this](int) { step(-1); }},
      {{Key_Home, Key_End},
       tr("Home   End"),
       tr("First and last scene"),
       [this](int key) { step((key == Key_Home ? 0 : show_.count() - 1) - show_.index()); }},
      {{Key_BracketLeft, Key_BracketRight, Key_1, Key_2, Key_3, Key_4, Key_5, Key_6, Key_7, Key_8},
       tr("[   ]   1 to 8"),
       tr("Another block size"),
       [this](int key) { chooseBlock(key); }},
      {{Key_U}, "U", tr("Flip between faulty and fixed"), [this](int) { flip(); }},
      {{Key_Plus, Key_Equal, Key_Minus},
       tr("+   −   Wheel   Drag"),
       tr("Zoom and pan"),
       [this](int key) { zoom(key == Key_Minus ? 0.5 : 2, pointer_); }},
      {{Key_F},
       "F",
       tr("Fit the whole image"),
       [this](int) { show_.reframe([](Framing& framing) { framing.zoom.reset(); }); }},
      {{Key_K},
       "K",
       tr("The kernel's lines that matter"),
       [this](int) {
         toggle(&Framing::code, outcome() != nullptr && !show_.take()->code.lines.empty(),
                tr("This scene has no code to show"));
       }},
      {{Key_P}, "P", tr("Spotlight on the pointer"), flag(spotlight_)},
      {{Key_H}, "H", tr("Other views, such as the input"), [this](int) { cycleViews(); }},
      {{Key_G},
       "G",
       tr("Block grid"),
       [this](int) { show_.reframe([](Framing& framing) { framing.look.grid = !framing.look.grid; }); }},
      {{Key_V},
       "V",
       tr("Where it can go wrong"),
       [this, hasFinding](int) { toggle(&Framing::risk, hasFinding(), tr("No finding here has a map")); }},
      {{Key_L},
       "L",
       tr("Run in a loop"),
       [this](int) {
         toggle(&Framing::loop, !show_.scene().isSeries(), tr("A scene of several jobs does not loop"));
       }},
      {{Key_R}, "R", tr("Run again"), [this](int) { show_.runAgain(); }},
      {{Key_T},
       "T",
       tr("Light or dark"),
       [this](int) {
         theme::setLight(!theme::isLight());
         painted_.clear();
         refresh();
       }},
      {{Key_B, Key_Period}, "B   .", tr("Blank the screen"), flag(blank_)},
      {{Key_Question, Key_F1}, "", "", flag(showsKeys_)},
      {{Key_Escape, Key_F11}, "Esc   F11", tr("Back to the workbench, on this job"), [this](int) {
         close();
       }}};
}

void StageWindow::keyPressEvent(QKeyEvent* event) {
  const int pressed = event->key();
  const auto key = std::ranges::find_if(keys_, [&](const Key& each) { return each.keys.contains(pressed); });
  if (key == keys_.end()) return QWidget::keyPressEvent(event);
  if (autoplay_.isActive()) autoplay_.start();
  remark("");
  // Any key takes these away, and does no more.
  if (std::exchange(blank_, false) || std::exchange(showsKeys_, false)) return;
  key->act(pressed);
}

const Outcome* StageWindow::outcome() const {
  const std::shared_ptr<const Take>& take = show_.take();
  return take && take->failure.isEmpty() ? &take->outcome() : nullptr;
}

void StageWindow::step(int distance) {
  autoplay_.stop();
  if (const std::optional<int> index = show_.neighbour(distance)) return show_.goTo(*index);
  remark(distance > 0 ? tr("That was the last scene. Esc goes back to the workbench")
                      : tr("This is the first scene"));
}

void StageWindow::chooseBlock(int key) {
  if (!show_.scene().blocks.empty()) return remark(tr("This scene has several block sizes already"));
  if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight)
    return show_.stepBlock(key == Qt::Key_BracketLeft ? -1 : 1);
  show_.setBlock(defaultSweepBlocks().at(key - Qt::Key_1));
}

void StageWindow::flip() {
  if (!show_.scene().hasTwin()) return remark(tr("This kernel has no faulty or fixed twin"));
  show_.flip();
}

void StageWindow::cycleViews() {
  using enum View;
  static const std::vector<std::vector<View>> cycle{
      {Result, Heatmap}, {Heatmap}, {Result}, {Input, Result}, {Result, Reference}};
  show_.reframe([](Framing& framing) {
    const std::size_t place = std::ranges::find(cycle, framing.views) - cycle.begin();
    framing.views = cycle[place + 1 < cycle.size() ? place + 1 : 0];
  });
}

void StageWindow::toggle(bool Framing::*flag, bool available, const QString& whyNot) {
  if (!available) return remark(whyNot);
  show_.reframe([flag](Framing& framing) { framing.*flag = !(framing.*flag); });
}

void StageWindow::zoom(double factor, std::optional<QPointF> place) {
  constexpr double fewestPixels = 6;
  if (slide_.spots.empty() || outcome() == nullptr) return;
  const QRectF seen = slide_.spots.front().seen;
  if (factor > 1 && std::max(seen.width(), seen.height()) / factor < fewestPixels) return;
  QRectF next({}, seen.size() / factor);
  // With nothing to point at, from the whole image it goes to the defect.
  const std::optional<Pixel> defect = outcome()->evidence.difference.placeOfDefect();
  next.moveCenter(defect && !show_.scene().framing.zoom ? QPointF(defect->x, defect->y) : seen.center());
  for (const PictureSpot& spot : slide_.spots) {
    if (!place || !spot.box.contains((*place * devicePixelRatio()).toPoint())) continue;
    const QPointF offset =
        (*place * devicePixelRatio() - spot.box.topLeft()) * seen.width() / spot.box.width();
    next.moveTopLeft(seen.topLeft() + offset - offset / factor);
  }
  frame(next);
}

void StageWindow::frame(QRectF seen) {
  const Layout& image = outcome()->resultLayout();
  seen.setSize(seen.size().boundedTo(QSizeF(image.width, image.height)));
  seen.moveTo(std::clamp(seen.x(), 0.0, image.width - seen.width()),
              std::clamp(seen.y(), 0.0, image.height - seen.height()));
  const bool whole = seen.width() > image.width - 1 && seen.height() > image.height - 1;
  show_.reframe([&](Framing& framing) { framing.zoom = whole ? std::nullopt : std::optional(seen); });
}

void StageWindow::wheelEvent(QWheelEvent* event) {
  if (event->angleDelta().y() != 0) zoom(event->angleDelta().y() > 0 ? 1.5 : 1 / 1.5, event->position());
}

void StageWindow::mousePressEvent(QMouseEvent* event) {
  pointer_ = event->position();
}

void StageWindow::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved =
      event->position() - std::exchange(pointer_, event->position()).value_or(event->position());
  spotlight_ ? update() : setCursor(Qt::ArrowCursor);
  pointing_.start();
  if (!event->buttons().testFlag(Qt::LeftButton) || slide_.spots.empty() || outcome() == nullptr) return;
  const auto& [box, seen] = slide_.spots.front();
  if (std::optional<QRectF> zoom = show_.scene().framing.zoom) {
    zoom->moveCenter(seen.center() - moved * devicePixelRatio() * seen.width() / box.width());
    frame(*zoom);
  }
}

}  // namespace seamscope
