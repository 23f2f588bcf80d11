#include "gui/widgets/common/tool_icons.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>

#include "gui/widgets/common/theme.hpp"

namespace seamscope {
namespace {

constexpr double iconSide = 16;

QPainterPath strokesOf(ToolIcon icon) {
  QPainterPath path;
  const auto draw = [&path](std::initializer_list<QPointF> points) {
    path.addPolygon(QPolygonF(QList(points)));
  };
  switch (icon) {
    case ToolIcon::Open:
      draw({{1.5, 13.5}, {1.5, 2.5}, {6, 2.5}, {7.5, 4.5}, {14.5, 4.5}, {14.5, 13.5}, {1.5, 13.5}});
      draw({{1.5, 7.5}, {14.5, 7.5}});
      break;
    case ToolIcon::Grid:
      for (const double place : {1.5, 5.5, 9.5, 13.5}) {
        draw({{place, 1.5}, {place, 13.5}});
        draw({{1.5, place}, {13.5, place}});
      }
      break;
    case ToolIcon::Fit:
      for (const double x : {1.5, 14.5}) {
        for (const double y : {1.5, 14.5})
          draw({{x, y < 8 ? y + 4 : y - 4}, {x, y}, {x < 8 ? x + 4 : x - 4, y}});
      }
      break;
    case ToolIcon::Loop:
      draw({{2.5, 8}, {2.5, 4.5}, {13.5, 4.5}});
      draw({{11, 2}, {13.5, 4.5}, {11, 7}});
      draw({{13.5, 9}, {13.5, 12.5}, {2.5, 12.5}});
      draw({{5, 10}, {2.5, 12.5}, {5, 15}});
      break;
    case ToolIcon::Run:
      draw({{3.5, 2}, {13.5, 8}, {3.5, 14}, {3.5, 2}});
      break;
  }
  return path;
}

class ToolIconEngine final : public QIconEngine {
 public:
  explicit ToolIconEngine(ToolIcon icon) : icon_(icon) {}

  QIconEngine* clone() const override { return new ToolIconEngine(icon_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    const char* colour = mode == QIcon::Disabled ? "disabled" : state == QIcon::On ? "accentText" : "soft";
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(rect.topLeft());
    painter->scale(rect.width() / iconSide, rect.height() / iconSide);
    painter->strokePath(strokesOf(icon_),
                        QPen(theme::colour(colour), 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

 private:
  ToolIcon icon_;
};

}  // namespace

QIcon iconOf(ToolIcon icon) {
  return QIcon(new ToolIconEngine(icon));
}

}  // namespace seamscope
