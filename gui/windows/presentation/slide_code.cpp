#include <QTextBlock>
#include <QTextDocument>
#include <QTextLayout>
#include "gui/model/tour/scene_code.hpp"
#include "gui/widgets/common/highlighter.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/common/theme.hpp"
#include "gui/windows/presentation/slide_parts.hpp"

namespace seamscope {
namespace {

using Kind = Excerpt::Line::Kind;

constexpr int largestCode = 36;
constexpr int smallestCode = 18;
// These three are in units of the type's size.
constexpr double tightRow = 1.38;
constexpr double looseRow = 1.75;
constexpr double gutter = 3;
constexpr double codePadding = 14;

QFont codeFontOf(int size) {
  QFont font = Canvas::font(size);
  font.setFamilies(theme::codeFont().families());
  return font;
}

QFont remarkFontOf(int size) {
  return Canvas::font(std::min(size, 30) - 2);
}

QString remarkText(const Excerpt::Line& line) {
  return "↳ " + toQString(line.remark);
}

/// The room that the code needs, with its title.
QSizeF sizeAt(const Excerpt& code, int size) {
  double widest = 0;
  for (const Excerpt::Line& line : code.lines) {
    widest = std::max({widest, Canvas::widthOf(toQString(line.text), codeFontOf(size)),
                       Canvas::widthOf(remarkText(line), remarkFontOf(size))});
  }
  return {widest + gutter * size + 2 * codePadding,
          rowsOf(code) * tightRow * size + 2 * codePadding + cardTitleHeight};
}

/// The largest type in which it fits, down to a size that can still be read.
int typeSizeFor(const Excerpt& code, QSizeF room, int size = largestCode) {
  while (size > smallestCode && sizeAt(code, size).boundedTo(room + QSizeF(0.5, 0.5)) != sizeAt(code, size))
    --size;
  return size;
}

void paintColoured(const Canvas& canvas, const QRectF& row, const QTextBlock& block, const QFont& font) {
  QTextLayout layout(QFontMetricsF(font).elidedText(block.text(), Qt::ElideRight, row.width() + 1), font);
  layout.setFormats(block.layout()->formats());
  layout.beginLayout();
  const QTextLine line = layout.createLine();
  layout.endLayout();
  canvas.painter().setPen(theme::colour("text"));
  layout.draw(&canvas.painter(), {row.left(), row.center().y() - line.height() / 2});
}

void paintCodeLine(const Canvas& canvas, const QRectF& row, const Excerpt::Line& line,
                   const QTextBlock& block, int size) {
  const QFont font = codeFontOf(size);
  const QRectF text = row.adjusted(gutter * size, 0, -codePadding, 0);
  const bool added = line.kind == Kind::Added;
  const bool marked = line.kind != Kind::Context && line.kind != Kind::Gap;
  if (marked)
    canvas.fill(row.adjusted(0, 0, 0, line.remark.empty() ? 0 : row.height()),
                added ? "addedFill" : "removedFill");
  const QString number = line.number > 0 ? QString::number(line.number) : "";
  canvas.write({row.topLeft(), QSizeF((gutter - 0.7) * size, row.height())},
               line.kind == Kind::Gap       ? "…"
               : line.kind == Kind::Removed ? "−"
               : added                      ? "+"
                                            : number,
               line.number < 1000 ? font : codeFontOf(size * 2 / 3),
               !marked ? "heading"
               : added ? "correct"
                       : "faulty",
               Qt::AlignRight);
  for (const auto& [start, length] : line.changes) {
    const auto edge = [&](std::size_t end) {
      return text.left() + Canvas::widthOf(toQString(line.text.substr(0, end)), font);
    };
    const double half = 0.64 * size;
    canvas.fill(QRectF(QPointF(edge(start) - 2, row.center().y() - half),
                       QPointF(edge(start + length) + 2, row.center().y() + half)) &
                    row,
                added ? "addedWord" : "removedWord", 5);
  }
  paintColoured(canvas, text, block, font);
  if (!line.remark.empty())
    canvas.write(text.translated(0, 0.9 * row.height()), remarkText(line), remarkFontOf(size), "faulty");
}

}  // namespace

Excerpt withoutCulprits(Excerpt code) {
  for (Excerpt::Line& line : code.lines) {
    if (line.kind == Kind::Culprit) line = {Kind::Context, line.text, line.number};
  }
  return code;
}

QRectF takeRoomForCode(QRectF& room, const Excerpt& code, bool restIsNarrow) {
  constexpr int smallestInColumn = 25;
  const QRectF column(room.topLeft(), QSizeF(0.63 * room.width(), room.height()));
  const double highestBand = 0.62 * room.height();
  if (sizeAt(code, smallestCode + 2).height() > highestBand ||
      (restIsNarrow && sizeAt(code, smallestInColumn).width() <= column.width())) {
    room.setLeft(column.right() + slideGap);
    return column;
  }
  const int size = typeSizeFor(code, {room.width(), highestBand}, rowsOf(code) > 6 ? 26 : 30);
  const double height = sizeAt(code, size).height();
  const QRectF band(room.left(), room.bottom() - height, room.width(), height);
  room.setBottom(band.top() - slideGap / 2);
  return band;
}

void paintCode(const Canvas& canvas, const QRectF& box, const Excerpt& code) {
  QStringList texts;
  for (const Excerpt::Line& line : code.lines)
    texts << toQString(line.text).replace(QChar::ParagraphSeparator, ' ').replace('\r', ' ');
  QTextDocument document(texts.join('\n'));
  Highlighter highlighter(&document);
  highlighter.rehighlight();
  const int size = typeSizeFor(code, box.size());

  paintCardTitle(canvas, {box.topLeft(), QSizeF(box.width(), cardTitleHeight)}, toQString(code.title), "");
  const QRectF card = box.adjusted(0, cardTitleHeight, 0, 0);
  canvas.fill(card, "surface", 12);
  const QRectF inside = card.adjusted(0, codePadding, 0, -codePadding);
  const double rowHeight = std::clamp(inside.height() / rowsOf(code), tightRow * size, looseRow * size);
  QRectF row(inside.left(), std::max(inside.top(), inside.center().y() - rowsOf(code) * rowHeight / 2),
             inside.width(), rowHeight);
  QTextBlock block = document.firstBlock();
  for (const Excerpt::Line& line : code.lines) {
    const double height = (line.remark.empty() ? 1 : 2) * rowHeight;
    const double below = &line == &code.lines.back() ? 0 : rowHeight;
    if (row.top() + height + below > inside.bottom() + 1) {
      canvas.write(row, "…", codeFontOf(size), "heading", Qt::AlignHCenter);
      return;
    }
    paintCodeLine(canvas, row, line, block, size);
    block = block.next();
    row.translate(0, height);
  }
}

}  // namespace seamscope
