#include "gui/source/code_editor.hpp"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>

#include "gui/source/highlighter.hpp"
#include "gui/theme.hpp"

namespace seamscope {

CodeEditor::CodeEditor() : gutter_(new QWidget(this)), highlighter_(new Highlighter(document())) {
  QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  fixed.setFamilies({"JetBrains Mono", "DejaVu Sans Mono", fixed.family()});
  fixed.setPointSizeF(font().pointSizeF() * 0.95);
  fixed.setStyleStrategy(QFont::PreferNoShaping);  // no ligatures: `>=` is to look as it is typed
  setFont(fixed);
  setFrameShape(QFrame::NoFrame);
  setLineWrapMode(NoWrap);
  setTabStopDistance(4 * QFontMetricsF(fixed).horizontalAdvance(' '));
  setAcceptDrops(false);  // a dropped file is the window's to open
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeEditor::setMessages(const QMap<int, QString>& messages) {
  messages_.clear();
  for (auto each = messages.begin(); each != messages.end(); ++each) {
    const QTextBlock line = document()->findBlockByNumber(each.key() - 1);
    if (line.isValid()) messages_.emplace_back(QTextCursor(line), each.value());
  }
  viewport()->update();
  gutter_->update();
}

QList<int> CodeEditor::markedLines() const {
  QList<int> lines;
  for (const auto& message : messages_) lines << message.first.blockNumber() + 1;
  return lines;
}

void CodeEditor::showLine(int line, bool atTop) {
  setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
  atTop ? verticalScrollBar()->setValue(line - 1) : centerCursor();
}

bool CodeEditor::event(QEvent* event) {
  const bool saves = event->type() == QEvent::ShortcutOverride && !isReadOnly() &&
                     static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save);
  if (saves) {  // elsewhere that key saves the result
    event->accept();
    return true;
  }
  if (event->type() == QEvent::StyleChange) QTimer::singleShot(0, highlighter_, &Highlighter::rehighlight);
  if (event->type() == QEvent::Resize || event->type() == QEvent::Show) placeGutter();
  return QPlainTextEdit::event(event);
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
  if (watched != gutter_ || event->type() != QEvent::Paint)
    return QPlainTextEdit::eventFilter(watched, event);
  paintGutter();
  return true;
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Save)) return emit saveWanted();
  const bool breaksLine = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (isReadOnly() || !breaksLine) return QPlainTextEdit::keyPressEvent(event);
  static const QRegularExpression indentation(R"(^[ \t]*)");
  const QString before = textCursor().block().text().left(textCursor().positionInBlock());
  insertPlainText("\n" + indentation.match(before).captured());
  ensureCursorVisible();
}

void CodeEditor::forEachVisibleLine(
    const std::function<void(const QTextBlock&, const QRectF&, const QString*)>& paint) const {
  for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
    const QRectF place = blockBoundingGeometry(line).translated(contentOffset());
    if (place.top() > viewport()->height()) break;
    const auto message =
        std::ranges::find(messages_, line, [](const auto& each) { return each.first.block(); });
    paint(line, QRectF(place.topLeft(), QSizeF(place.width(), line.layout()->boundingRect().height())),
          message == messages_.end() ? nullptr : &message->second);
  }
}

void CodeEditor::paintEvent(QPaintEvent* event) {
  {
    QPainter painter(viewport());
    painter.setPen(theme::colour("faulty"));
    forEachVisibleLine([&](const QTextBlock& line, const QRectF& place, const QString* message) {
      if (message == nullptr) return;
      QRectF band(0, place.top(), viewport()->width(), place.height());
      painter.fillRect(band, theme::colour("faultyFill"));
      band.setLeft(place.left() + line.layout()->lineAt(0).naturalTextWidth() +
                   3 * fontMetrics().averageCharWidth());
      painter.setFont(theme::smallFont());
      painter.drawText(band, Qt::AlignVCenter,
                       painter.fontMetrics().elidedText(*message, Qt::ElideRight, qRound(band.width()) - 6));
    });
  }
  QPlainTextEdit::paintEvent(event);
}

void CodeEditor::paintGutter() {
  QPainter painter(gutter_);
  painter.setFont(font());
  forEachVisibleLine([&](const QTextBlock& line, const QRectF& place, const QString* message) {
    const QRectF cell(0, place.top(), gutter_->width(), place.height());
    if (message != nullptr) painter.fillRect(cell, theme::colour("faultyFill"));
    const bool current = line == textCursor().block();
    painter.setPen(theme::colour(message != nullptr ? "faulty" : current ? "soft" : "disabled"));
    painter.drawText(cell.adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(line.blockNumber() + 1));
  });
}

void CodeEditor::placeGutter() {
  const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 22;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, viewport()->height());
}

}  // namespace seamscope
