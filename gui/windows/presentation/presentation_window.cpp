#include "gui/windows/presentation/presentation_window.hpp"

#include <QCloseEvent>
#include <QKeyEvent>
#include <QPainterPath>

#include "gui/model/tour/caption.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {

PresentationWindow::PresentationWindow(Tour tour, int index, const std::string& device,
                                       double autoplaySeconds)
    : presentation_(std::move(tour), index, device, autoplaySeconds > 0) {
  setObjectName("presentation");
  setWindowTitle(QString::fromStdString(presentation_.tour().title).replace("[*]", "[*][*]"));
  setWindowIcon(QIcon(":/icons/seamscope.png"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setCursor(Qt::BlankCursor);
  const auto once = [this](QTimer& timer, double seconds, const std::function<void()>& act) {
    timer.setSingleShot(true);
    timer.setInterval(static_cast<int>(1000 * seconds));
    connect(&timer, &QTimer::timeout, this, act);
  };
  once(autoplay_, autoplaySeconds, [this] { step(1); });
  once(idle_, 0.15, [this] { paintAhead(); });
  once(remarking_, 3, [this] { remark(""); });
  once(pointing_, 2, [this] { setCursor(Qt::BlankCursor); });
  once(waiting_, 0.3, [this] {
    if (presentation_.progress() != nullptr)
      remark(QString::fromStdString(describe(*presentation_.progress())) + "…");
    waiting_.start();
  });
  connect(&presentation_, &Presentation::changed, this, &PresentationWindow::refresh);
  connect(&presentation_, &Presentation::preparedAhead, &idle_, qOverload<>(&QTimer::start));
}

void PresentationWindow::remark(const QString& text) {
  remark_ = text;
  if (!text.isEmpty()) remarking_.start();
  update();
}

void PresentationWindow::refresh() {
  const std::shared_ptr<const SceneResult> result = presentation_.result();
  if (!result) {  // the last slide stays until then
    autoplay_.stop();
    return waiting_.start();
  }
  if (waiting_.isActive() && remark_.endsWith("…")) remark_.clear();
  waiting_.stop();
  const int index = presentation_.index();
  const bool asWritten = presentation_.isAsWritten();
  if (asWritten && painted_.contains(index) && painted_.at(index).first == result) {
    slide_ = painted_.at(index).second;
  } else {
    slide_ = painter_.paint(pixels(), {presentation_.scene(), *result, index, presentation_.count()});
    if (asWritten) painted_[index] = {result, slide_};
  }
  setAccessibleName(captionOf(presentation_.scene(), *result));
  setAccessibleDescription(result->hasOutcome()        ? result->summary()
                           : result->failure.isEmpty() ? QString::fromStdString(presentation_.scene().text)
                                                       : result->failure);
  if (autoplay_.interval() > 0 && !autoplay_.isActive()) autoplay_.start();
  idle_.start();
  update();
  emit slideShown();
}

void PresentationWindow::paintAhead() {
  std::erase_if(painted_, [this](const auto& entry) {
    return entry.first != presentation_.index() && presentation_.neighbour(1) != entry.first &&
           presentation_.neighbour(-1) != entry.first;
  });
  for (const std::optional<int> index : {presentation_.neighbour(1), presentation_.neighbour(-1)}) {
    const std::shared_ptr<const SceneResult> result = index ? presentation_.prepared(*index) : nullptr;
    if (!result || (painted_.contains(*index) && painted_.at(*index).first == result)) continue;
    painted_[*index] = {result, painter_.paint(pixels(), {presentation_.tour().scenes.at(*index), *result,
                                                          *index, presentation_.count()})};
    return idle_.start();  // one at a time, so that a key waits for one at most
  }
}

void PresentationWindow::resizeEvent(QResizeEvent* /*event*/) {
  painted_.clear();
  refresh();
}

void PresentationWindow::closeEvent(QCloseEvent* event) {
  event->accept();
  emit leaving();
}

void PresentationWindow::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (blank_) return painter.fillRect(rect(), Qt::black);
  slide_.image.isNull() ? painter.fillRect(rect(), theme::colour("window"))
                        : painter.drawImage(QRectF(rect()), slide_.image);
  if (pointerLight_) paintPointerLight(painter);
  const Canvas canvas(painter, size());
  if (slide_.image.isNull()) {
    canvas.write(canvas.area(), QString::fromStdString(presentation_.tour().title),
                 Canvas::font(72, QFont::DemiBold), "heading", Qt::AlignHCenter);
  }
  if (showsKeys_) paintKeys(canvas);
  if (remark_.isEmpty()) return;
  const double width = std::min(Canvas::widthOf(remark_, Canvas::font(26)) + 64, canvas.area().width() - 128);
  const QRectF pill(canvas.area().center().x() - width / 2, canvas.area().bottom() - 220, width, 60);
  canvas.fill(pill.adjusted(-2, -2, 2, 2), "outline", 32);
  canvas.fill(pill, "popup", 30);
  canvas.write(pill.adjusted(32, 0, -32, 0), remark_, Canvas::font(26), "text");
}

void PresentationWindow::paintPointerLight(QPainter& painter) const {
  const double radius = height() / 7.0;
  const QPointF centre = pointer_.value_or(rect().center());
  QPainterPath shade;
  shade.addRect(rect());
  shade.addEllipse(centre, radius, radius);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillPath(shade, QColor(0, 0, 0, 170));
  painter.setPen(QPen(theme::colour("accent"), radius / 40));
  painter.drawEllipse(centre, radius, radius);
}

void PresentationWindow::paintKeys(const Canvas& canvas) const {
  constexpr double keyHeight = 50;
  QList<Key> listed = keys_;
  listed.removeIf([](const Key& key) { return key.name.isEmpty(); });
  QRectF card(0, 0, 1180, keyHeight * static_cast<double>(listed.size()) + 64);
  card.moveCenter(canvas.area().center());
  canvas.painter().fillRect(canvas.area(), QColor(0, 0, 0, 150));
  canvas.fill(card, "popup", 20);
  QRectF row(card.left(), card.top() + 32, 380, keyHeight);
  for (const Key& key : listed) {
    canvas.write(row, key.name, Canvas::font(28, QFont::DemiBold), "accentText", Qt::AlignRight);
    canvas.write({row.right() + 36, row.top(), 740, keyHeight}, key.purpose, Canvas::font(28), "text");
    row.translate(0, keyHeight);
  }
}

QList<PresentationWindow::Key> PresentationWindow::makeKeys() {
  using namespace Qt;
  const auto flag = [](bool& on) { return [&on](int) { on = !on; }; };
  const auto hasFinding = [this] {
    return outcome() != nullptr && presentation_.result()->jobs.front().pictures.risk.texture;
  };
  return {
      {{Key_Right, Key_Down, Key_PageDown, Key_Space},
       tr("→   Space   Page Down"),
       tr("Next scene"),
       [this](int) { step(1); }},
      {{Key_Left, Key_Up, Key_PageUp, Key_Backspace},
       tr("←   Page Up"),
       tr("Previous scene"),
       [this](int) { step(-1); }},
      {{Key_Home, Key_End},
       tr("Home   End"),
       tr("First and last scene"),
       [this](int key) { step((key == Key_Home ? 0 : presentation_.count() - 1) - presentation_.index()); }},
      {{Key_BracketLeft, Key_BracketRight, Key_1, Key_2, Key_3, Key_4, Key_5, Key_6, Key_7, Key_8},
       tr("[   ]   1 to 8"),
       tr("Another block size"),
       [this](int key) { chooseBlock(key); }},
      {{Key_U}, "U", tr("Switch between the faulty and fixed kernel"), [this](int) { flip(); }},
      {{Key_Plus, Key_Equal, Key_Minus},
       tr("+   −   Wheel   Drag"),
       tr("Zoom and pan"),
       [this](int key) { zoom(key == Key_Minus ? 0.5 : 2, pointer_); }},
      {{Key_F},
       "F",
       tr("Fit the whole image"),
       [this](int) {
         presentation_.changeView([](ViewSettings& viewSettings) { viewSettings.zoom.reset(); });
       }},
      {{Key_K},
       "K",
       tr("Show the relevant lines of the kernel"),
       [this](int) {
         toggle(&ViewSettings::code, outcome() != nullptr && !presentation_.result()->code.lines.empty(),
                tr("This scene has no code to show"));
       }},
      {{Key_Y},
       "Y",
       tr("Show or hide the verdict"),
       [this](int) {
         toggle(&ViewSettings::verdict, outcome() != nullptr, tr("This scene has no verdict"));
       }},
      {{Key_P}, "P", tr("Spotlight on the pointer"), flag(pointerLight_)},
      {{Key_H}, "H", tr("Other views, such as the input"), [this](int) { cycleViews(); }},
      {{Key_G},
       "G",
       tr("Block grid"),
       [this](int) {
         presentation_.changeView(
             [](ViewSettings& viewSettings) { viewSettings.look.grid = !viewSettings.look.grid; });
       }},
      {{Key_V},
       "V",
       tr("Where it can go wrong"),
       [this, hasFinding](int) {
         toggle(&ViewSettings::risk, hasFinding(), tr("No finding here has a map of the pixels at risk"));
       }},
      {{Key_L},
       "L",
       tr("Run in a loop"),
       [this](int) {
         const TourScene& scene = presentation_.scene();
         toggle(&ViewSettings::loop, !scene.isSeries() && !scene.program && !scene.textOnly,
                tr("Only a scene of one job can loop"));
       }},
      {{Key_R}, "R", tr("Run again"), [this](int) { presentation_.runAgain(); }},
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
      {{Key_Escape, Key_F11}, "Esc   F11", tr("Open this job in the main window"), [this](int) { close(); }}};
}

void PresentationWindow::keyPressEvent(QKeyEvent* event) {
  const int pressed = event->key();
  const auto key = std::ranges::find_if(keys_, [&](const Key& each) { return each.keys.contains(pressed); });
  if (key == keys_.end()) return QWidget::keyPressEvent(event);
  if (autoplay_.isActive()) autoplay_.start();
  remark("");
  // Any key ends a blank screen or the list of keys, and does nothing else.
  if (std::exchange(blank_, false) || std::exchange(showsKeys_, false)) return;
  key->act(pressed);
}

const Outcome* PresentationWindow::outcome() const {
  const std::shared_ptr<const SceneResult>& result = presentation_.result();
  return result && result->hasOutcome() ? &result->outcome() : nullptr;
}

void PresentationWindow::step(int distance) {
  autoplay_.stop();
  if (const std::optional<int> index = presentation_.neighbour(distance)) return presentation_.goTo(*index);
  remark(distance > 0 ? tr("That was the last scene. Esc goes back to the main window")
                      : tr("This is the first scene"));
}

void PresentationWindow::chooseBlock(int key) {
  if (presentation_.scene().program || presentation_.scene().textOnly)
    return remark(tr("This scene has no block size to choose"));
  if (!presentation_.scene().blocks.empty()) return remark(tr("This scene has several block sizes already"));
  if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight)
    return presentation_.stepBlock(key == Qt::Key_BracketLeft ? -1 : 1);
  presentation_.setBlock(defaultSweepBlocks().at(key - Qt::Key_1));
}

void PresentationWindow::flip() {
  if (!presentation_.scene().hasTwin())
    return remark(tr("This kernel has no faulty or fixed version to switch to"));
  presentation_.flip();
}

void PresentationWindow::cycleViews() {
  using enum View;
  static const std::vector<std::vector<View>> cycle{
      {Result, Heatmap}, {Heatmap}, {Result}, {Input, Result}, {Result, Reference}};
  presentation_.changeView([](ViewSettings& viewSettings) {
    const std::size_t place = std::ranges::find(cycle, viewSettings.views) - cycle.begin();
    viewSettings.views = cycle[place + 1 < cycle.size() ? place + 1 : 0];
  });
}

void PresentationWindow::toggle(bool ViewSettings::*flag, bool available, const QString& whyNot) {
  if (!available) return remark(whyNot);
  presentation_.changeView(
      [flag](ViewSettings& viewSettings) { viewSettings.*flag = !(viewSettings.*flag); });
}

void PresentationWindow::zoom(double factor, std::optional<QPointF> place) {
  constexpr double fewestPixels = 6;
  if (slide_.spots.empty() || outcome() == nullptr) return;
  const QRectF seen = slide_.spots.front().seen;
  if (factor > 1 && std::max(seen.width(), seen.height()) / factor < fewestPixels) return;
  QRectF next({}, seen.size() / factor);
  // Unless the pointer is on a picture, the first zoom goes to the defect.
  const std::optional<Pixel> defect = outcome()->evidence.difference.placeOfDefect();
  next.moveCenter(defect && !presentation_.scene().viewSettings.zoom ? QPointF(defect->x, defect->y)
                                                                     : seen.center());
  for (const PictureSpot& spot : slide_.spots) {
    if (!place || !spot.box.contains((*place * devicePixelRatio()).toPoint())) continue;
    const QPointF offset =
        (*place * devicePixelRatio() - spot.box.topLeft()) * seen.width() / spot.box.width();
    next.moveTopLeft(seen.topLeft() + offset - offset / factor);
  }
  showPart(next);
}

void PresentationWindow::showPart(QRectF seen) {
  const Layout& image = outcome()->resultLayout();
  seen.setSize(seen.size().boundedTo(QSizeF(image.width, image.height)));
  seen.moveTo(std::clamp(seen.x(), 0.0, image.width - seen.width()),
              std::clamp(seen.y(), 0.0, image.height - seen.height()));
  const bool whole = seen.width() > image.width - 1 && seen.height() > image.height - 1;
  presentation_.changeView(
      [&](ViewSettings& viewSettings) { viewSettings.zoom = whole ? std::nullopt : std::optional(seen); });
}

void PresentationWindow::wheelEvent(QWheelEvent* event) {
  if (event->angleDelta().y() != 0) zoom(event->angleDelta().y() > 0 ? 1.5 : 1 / 1.5, event->position());
}

void PresentationWindow::mousePressEvent(QMouseEvent* event) {
  pointer_ = event->position();
}

void PresentationWindow::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved =
      event->position() - std::exchange(pointer_, event->position()).value_or(event->position());
  pointerLight_ ? update() : setCursor(Qt::ArrowCursor);
  pointing_.start();
  if (!event->buttons().testFlag(Qt::LeftButton) || slide_.spots.empty() || outcome() == nullptr) return;
  const auto& [box, seen] = slide_.spots.front();
  if (std::optional<QRectF> zoom = presentation_.scene().viewSettings.zoom) {
    zoom->moveCenter(seen.center() - moved * devicePixelRatio() * seen.width() / box.width());
    showPart(*zoom);
  }
}

}  // namespace seamscope
