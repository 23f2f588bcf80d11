#include <QFontMetricsF>

#include "gui/model/qt_types.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

struct TextItem {
  QString lead;
  QString detail;
};

std::vector<TextItem> itemsIn(const std::string& text) {
  constexpr qsizetype mostLetters = 4000;
  std::vector<TextItem> items;
  qsizetype leadIndent = 0;
  for (const QString& line : toQString(text).left(mostLetters).split('\n')) {
    const QString words = line.trimmed();
    if (words.isEmpty()) continue;
    const qsizetype indent = line.indexOf(words);
    if (items.empty() || indent <= leadIndent) {
      items.push_back({words});
      leadIndent = indent;
    } else {
      items.back().detail += (items.back().detail.isEmpty() ? "" : " ") + words;
    }
  }
  return items;
}

double wrappedHeight(const QString& text, const QFont& font, double width) {
  if (text.isEmpty()) return 0;
  return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), Qt::TextWordWrap, text).height();
}

/// The measures of a list, which all follow from the size of its type.
struct ListStyle {
  int size;
  double width;
  Marks marks;

  QFont lead() const { return Canvas::font(size, QFont::Medium); }
  QFont detail() const { return Canvas::font(std::max(22, size * 3 / 4)); }
  double padding() const { return 0.4 * size; }
  double gap() const { return 0.35 * size; }
  double indent() const { return (marks == Marks::None ? 0.8 : 2.4) * size; }
  double textWidth() const { return width - indent() - 0.8 * size; }
  double heightOf(const TextItem& item) const {
    return wrappedHeight(item.lead, lead(), textWidth()) + wrappedHeight(item.detail, detail(), textWidth()) +
           2 * padding();
  }
  double heightOf(const std::vector<TextItem>& items) const {
    double height = -gap();
    for (const TextItem& item : items) height += heightOf(item) + gap();
    return height;
  }
};

void paintItemMark(const Canvas& canvas, QPointF centre, const ListStyle& style, int number) {
  const auto square = [&](double side) {
    return QRectF(centre - QPointF(side, side) / 2, QSizeF(side, side));
  };
  const double size = style.size;
  if (style.marks == Marks::Bullets) canvas.fill(square(0.36 * size), "accent", 0.18 * size);
  if (style.marks == Marks::Numbers) {
    canvas.write(square(2 * size), QString::number(number), Canvas::font(style.size, QFont::Bold),
                 "accentText", Qt::AlignHCenter);
  }
  if (style.marks != Marks::Checks) return;
  QPainter& painter = canvas.painter();
  canvas.fill(square(1.1 * size), "accentFill", 0.24 * size);
  painter.setPen(QPen(theme::colour("accent"), 0.11 * size, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(QPolygonF({centre + QPointF(-0.26, 0.02) * size, centre + QPointF(-0.07, 0.21) * size,
                                  centre + QPointF(0.27, -0.19) * size}));
}

}  // namespace

void paintText(const Canvas& canvas, const QRectF& room, const TourScene& scene) {
  constexpr int smallestType = 22;
  const std::vector<TextItem> items = itemsIn(scene.text);
  ListStyle style{48, room.width(), scene.marks};
  while (style.size > smallestType && style.heightOf(items) > room.height()) --style.size;
  double top = room.top() + std::max(0.0, room.height() - style.heightOf(items)) / 3;
  int number = 0;
  for (const TextItem& item : items) {
    const QRectF card(room.left(), top, room.width(), style.heightOf(item));
    if (card.bottom() > room.bottom() + 1) {
      canvas.write({card.topLeft(), QSizeF(card.width(), style.size)}, "…", style.lead(), "muted",
                   Qt::AlignHCenter);
      return;
    }
    canvas.fill(card, "surface", 14);
    paintItemMark(canvas, {card.left() + style.indent() / 2, card.center().y()}, style, ++number);
    QRectF words(card.left() + style.indent(), card.top() + style.padding(), style.textWidth(),
                 wrappedHeight(item.lead, style.lead(), style.textWidth()) + 1);
    canvas.writeParagraph(words, item.lead, style.lead(), "strong", Qt::AlignTop);
    words.setRect(words.left(), words.bottom(), words.width(), card.bottom() - words.bottom());
    canvas.writeParagraph(words, item.detail, style.detail(), "soft", Qt::AlignTop);
    top = card.bottom() + style.gap();
  }
}

void paintTitleWords(const Canvas& canvas, const QRectF& room, const TourScene& scene) {
  constexpr double ruleRoom = 88;
  const QString title = toQString(scene.title.value_or(""));
  const QString below = toQString(scene.text).trimmed();
  const QFont large = Canvas::font(104, QFont::Bold);
  const QFont small = Canvas::font(40);
  const double titleRoom = std::min(wrappedHeight(title, large, room.width()) + 1, 0.55 * room.height());
  const double belowRoom =
      std::min(wrappedHeight(below, small, room.width()) + 1, 0.45 * room.height() - ruleRoom);
  const QRectF upper(room.left(), room.center().y() - (titleRoom + ruleRoom + belowRoom) / 2, room.width(),
                     titleRoom);
  canvas.writeParagraph(upper, title, large, "strong", Qt::AlignBottom);
  canvas.fill({room.left() + 4, upper.bottom() + ruleRoom / 2 - 4, 132, 8}, "accent", 4);
  canvas.writeParagraph({room.left(), upper.bottom() + ruleRoom, room.width(), belowRoom}, below, small,
                        "soft", Qt::AlignTop);
}

}  // namespace seamscope
