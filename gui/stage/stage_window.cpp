#include "gui/stage/stage_window.hpp"

#include <QCloseEvent>
#include <QPainterPath>
#include "gui/theme.hpp"
#include "gui/tour/caption.hpp"

namespace seamscope {

StageWindow::StageWindow(Tour tour, int index, const std::string& device, double autoplaySeconds)
    : show_(std::move(tour), index, device, autoplaySeconds > 0) {
  setObjectName("stage");
  setWindowTitle(QString::fromStdString(show_.tour().title).replace("[*]", "[*][*]"));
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
    if (show_.progress() != nullptr) remark(QString::fromStdString(describe(*show_.progress())) + "…");
    waiting_.start();
  });
  connect(&show_, &Show::changed, this, &StageWindow::refresh);
  connect(&show_, &Show::preparedAhead, &idle_, qOverload<>(&QTimer::start));
}

void StageWindow::remark(const QString& text) {
  remark_ = text;
  if (!text.isEmpty()) remarking_.start();
  update();
}

void StageWindow::refresh() {
  const std::shared_ptr<const Take> take = show_.take();
  if (!take) {  // the last slide stays until then
    autoplay_.stop();
    return waiting_.start();
  }
  if (waiting_.isActive() && remark_.endsWith("…")) remark_.clear();
  waiting_.stop();
  const int index = show_.index();
  const bool asWritten = show_.isAsWritten();
  if (asWritten && painted_.contains(index) && painted_.at(index).first == take) {
    slide_ = painted_.at(index).second;
  } else {
    slide_ = painter_.paint(pixels(), {show_.scene(), *take, index, show_.count()});
    if (asWritten) painted_[index] = {take, slide_};
  }
  setAccessibleName(captionOf(show_.scene(), *take));
  setAccessibleDescription(take->failure.isEmpty() ? take->summary() : take->failure);
  if (autoplay_.interval() > 0 && !autoplay_.isActive()) autoplay_.start();
  idle_.start();
  update();
  emit slideShown();
}

void StageWindow::paintAhead() {
  std::erase_if(painted_, [this](const auto& entry) {
    return entry.first != show_.index() && show_.neighbour(1) != entry.first &&
           show_.neighbour(-1) != entry.first;
  });
  for (const std::optional<int> index : {show_.neighbour(1), show_.neighbour(-1)}) {
    const std::shared_ptr<const Take> take = index ? show_.prepared(*index) : nullptr;
    if (!take || (painted_.contains(*index) && painted_.at(*index).first == take)) continue;
    painted_[*index] = {
        take, painter_.paint(pixels(), {show_.tour().scenes.at(*index), *take, *index, show_.count()})};
    return idle_.start();  // one at a time, so that a key waits for one at most
  }
}

void StageWindow::resizeEvent(QResizeEvent* /*event*/) {
  painted_.clear();
  refresh();
}

void StageWindow::closeEvent(QCloseEvent* event) {
  event->accept();
  emit leaving();
}

void StageWindow::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (blank_) return painter.fillRect(rect(), Qt::black);
  slide_.image.isNull() ? painter.fillRect(rect(), theme::colour("window"))
                        : painter.drawImage(QRectF(rect()), slide_.image);
  if (spotlight_) paintSpotlight(painter);
  const Canvas canvas(painter, size());
  if (slide_.image.isNull()) {
    canvas.write(canvas.area(), QString::fromStdString(show_.tour().title), Canvas::font(72, QFont::DemiBold),
                 "heading", Qt::AlignHCenter);
  }
  if (showsKeys_) paintKeys(canvas);
  if (remark_.isEmpty()) return;
  const double width = std::min(Canvas::widthOf(remark_, Canvas::font(26)) + 64, canvas.area().width() - 128);
  const QRectF pill(canvas.area().center().x() - width / 2, canvas.area().bottom() - 220, width, 60);
  canvas.fill(pill.adjusted(-2, -2, 2, 2), "outline", 32);
  canvas.fill(pill, "popup", 30);
  canvas.write(pill.adjusted(32, 0, -32, 0), remark_, Canvas::font(26), "text");
}

void StageWindow::paintSpotlight(QPainter& painter) const {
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

void StageWindow::paintKeys(const Canvas& canvas) const {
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

}  // namespace seamscope
