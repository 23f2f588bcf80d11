#include "gui/widgets/memory/warp_picture.hpp"

#include <QCoreApplication>
#include <cmath>
#include <set>

#include "core/array/convert.hpp"
#include "core/array/display_range.hpp"
#include "core/memory/advice.hpp"
#include "core/memory/cost_text.hpp"
#include "core/plan/launches.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

// They lie on a dimmed picture, so they are the same in both themes.
constexpr QColor neededColour(0x4A, 0xDE, 0x80);
constexpr QColor wastedColour(0xF6, 0xA0, 0x3C);
constexpr QColor imageGround(0x0F, 0x11, 0x17);

QString warpText(const char* text) {
  return QCoreApplication::translate("WarpPicture", text);
}

}  // namespace

WarpPicture::WarpPicture(LineCost line) : line_(std::move(line)) {
  const ExampleWarp& example = line_.example;
  if (line_.shared) return;
  const auto pitch = static_cast<std::int64_t>(example.pitch);
  std::set<std::int64_t> starts;
  forEachLane(example.request.active, [&](int lane) {
    const std::int64_t offset = example.request.offsets[lane];
    if (offset >= pitch * std::max(example.layout.height, 1)) return;  // it lies in another buffer
    lanes_.push_back(placeOf(offset, example.request.bytes));
    starts.insert(offset / sectorBytes * sectorBytes);
  });
  for (std::int64_t start : starts) {
    // A sector may go on in the next row.
    for (const std::int64_t end = start + sectorBytes; start < end;) {
      const std::int64_t bytes = std::min(end - start, pitch - start % pitch);
      bounds_ |= sectors_.emplace_back(placeOf(start, bytes));
      start += bytes;
    }
  }

  if (example.picture.empty()) return;
  const QRect around = bounds_.toAlignedRect().adjusted(-256, -96, 256, 96);
  const Region region = Region{around.x(), around.y(), around.width(), around.height()}.within(
      Region::of(example.picture.layout()));
  if (region.empty()) return;
  const Image part = cropped(example.picture, region);
  const Image shown = asDisplayed(part, displayRange(part));
  ground_ = QImage(shown.row<uchar>(0), shown.width(), shown.height(),
                   static_cast<qsizetype>(shown.layout().rowBytes()), QImage::Format_RGB888)
                .copy();
  groundPlace_ = {region.x, region.y, region.width, region.height};
}

QRectF WarpPicture::placeOf(std::int64_t offset, std::int64_t bytes) const {
  const ExampleWarp& example = line_.example;
  const auto pixelBytes =
      static_cast<double>(example.buffer ? example.layout.pixelBytes() : example.request.bytes);
  const auto [row, column] = std::lldiv(offset, static_cast<long long>(example.pitch));
  return {static_cast<double>(column) / pixelBytes, static_cast<double>(row),
          static_cast<double>(bytes) / pixelBytes, 1};
}

QString WarpPicture::caption() const {
  const ExampleWarp& example = line_.example;
  const Transactions cost = line_.shared ? passesOf(example.request) : sectorsOf(example.request);
  const char* verb = std::array{"load from", "store to", "update"}.at(static_cast<std::size_t>(line_.access));
  const QString reason = cost.made > cost.fewest ? toQString(patternOf(line_)) : warpText("none is wasted");
  return warpText("Warp %1 of block %2 takes %3 to %4 %5: %6.")
      .arg(QString::number(example.warp), toQString(coordinatesOf(example.block)),
           toQString(transactionsText(cost.made, line_.shared)), verb, toQString(example.memory), reason);
}

void WarpPicture::paint(QPainter& painter, const QRectF& area) const {
  const double legend = 1.6 * QFontMetricsF(painter.font()).height();
  const QRectF picture = area.adjusted(0, 0, 0, -legend);
  painter.save();
  painter.setClipRect(picture, Qt::IntersectClip);
  line_.shared ? paintOnBanks(painter, picture) : paintOnImage(painter, picture);
  painter.restore();
  painter.save();
  paintLegend(painter, {area.left(), picture.bottom(), area.width(), legend});
  painter.restore();
}

void WarpPicture::paintOnImage(QPainter& painter, const QRectF& area) const {
  const double largestPixel = 1.5 * QFontMetricsF(painter.font()).height();
  const double exact =
      std::min({area.width() / (bounds_.width() + 4), area.height() / (bounds_.height() + 2), largestPixel});
  const double zoom = exact > 4 ? std::floor(exact) : exact;
  const QPoint origin = (area.center() - bounds_.center() * zoom).toPoint();
  const auto onScreen = [&](const QRectF& place) {
    return QRectF(origin + place.topLeft() * zoom, (place.size() * zoom).expandedTo({2, 2}));
  };

  painter.fillRect(area, imageGround);
  painter.setOpacity(0.42);
  painter.drawImage(onScreen(groundPlace_), ground_);
  painter.setOpacity(1);
  const double gap = zoom >= 6 ? std::max(1.0, std::floor(zoom / 12)) : 0;
  QColor wash = wastedColour;
  wash.setAlphaF(0.4F);
  painter.setPen(gap > 0 ? QPen(wastedColour, 1) : Qt::NoPen);
  painter.setBrush(wash);
  for (const QRectF& sector : sectors_) painter.drawRect(onScreen(sector).adjusted(0, 0, -gap, -gap));
  for (const QRectF& lane : lanes_) {
    const QRectF place = onScreen(lane);
    painter.fillRect(place.adjusted(0, 0, place.width() > 3 * gap ? -gap : 0, -gap), neededColour);
  }
}

void WarpPicture::paintOnBanks(QPainter& painter, const QRectF& area) const {
  const WarpRequest& request = line_.example.request;
  std::array<int, lanesPerWarp> passOfLane{};
  const auto [passes, fewest] = passesOf(request, &passOfLane);
  const QFontMetricsF metrics(painter.font());
  const double left = metrics.horizontalAdvance(warpText("pass 32")) + metrics.averageCharWidth();
  const double top = 1.3 * metrics.height();
  const double width = (area.width() - left) / bankCount;
  const double height = std::min((area.height() - top) / passes, std::max(width, 1.6 * metrics.height()));
  const QPointF corner(area.left() + left, area.top() + top + (area.height() - top - passes * height) / 2);
  const double gap = height > 9 ? 1 : 0.5;
  const auto cellOf = [&](double bank, int pass, double banks) {
    return QRectF(corner + QPointF(bank * width, pass * height), QSizeF(banks * width, height))
        .adjusted(1, gap, -1, -gap);
  };

  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme::colour("muted"));
  const int rightward = Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip;
  const double labelWidth = left - metrics.averageCharWidth();
  painter.drawText(QRectF(area.left(), corner.y() - top, labelWidth, top), rightward, warpText("bank"));
  const int bankStep = width > metrics.horizontalAdvance("00") + 3 ? 1 : 4;
  for (int bank = 0; bank < bankCount; bank += bankStep)
    painter.drawText(QRectF(corner.x() + bank * width, corner.y() - top, width, top),
                     Qt::AlignCenter | Qt::TextDontClip, QString::number(bank));
  const int passStep =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(metrics.height() / height))));
  for (int pass = 0; pass < passes; ++pass) {
    if (pass == 0 || ((pass + 1) % passStep == 0 && pass >= passStep))
      painter.drawText(QRectF(area.left(), corner.y() + pass * height, labelWidth, height), rightward,
                       warpText("pass %1").arg(pass + 1));
    for (int bank = 0; bank < bankCount; ++bank)
      painter.fillRect(cellOf(bank, pass, 1), theme::colour("field"));
  }

  // Lanes that use one word share a cell.
  std::map<std::pair<int, int>, std::vector<int>> cells;
  forEachLane(request.active, [&](int lane) {
    cells[{static_cast<int>(request.offsets[lane] / bankBytes % bankCount), passOfLane[lane]}].push_back(
        lane);
  });
  painter.setPen(Qt::black);
  for (const auto& [place, lanes] : cells) {
    const QRectF cell = cellOf(place.first, place.second, std::max(1U, request.bytes / bankBytes));
    painter.fillRect(cell, place.second < fewest ? neededColour : wastedColour);
    const QString label = lanes.size() == 1 ? QString::number(lanes[0]) : QString("×%1").arg(lanes.size());
    if (cell.height() >= metrics.ascent() && cell.width() >= metrics.horizontalAdvance("00"))
      painter.drawText(cell, Qt::AlignCenter | Qt::TextDontClip, label);
  }
}

void WarpPicture::paintLegend(QPainter& painter, const QRectF& area) const {
  const QFontMetricsF metrics(painter.font());
  const double side = 0.7 * metrics.height();
  const std::array<std::pair<QColor, QString>, 2> keys{
      {{neededColour, warpText(line_.shared ? "a lane served at once" : "the bytes that a lane asks for")},
       {wastedColour,
        warpText(line_.shared ? "a lane that waits for a later pass" : "the rest of its 32-byte sector")}}};
  painter.setPen(theme::colour("muted"));
  QRectF rest = area.adjusted(0, 0.3 * metrics.height(), 0, 0);
  for (const auto& [colour, name] : keys) {
    painter.fillRect(QRectF(rest.left(), rest.center().y() - side / 2, side, side), colour);
    rest.setLeft(rest.left() + 1.5 * side);
    painter.drawText(rest, Qt::AlignVCenter, name);
    rest.setLeft(rest.left() + metrics.horizontalAdvance(name) + 1.5 * side);
  }
}

}  // namespace seamscope
