#pragma once

#include <QMap>
#include <QPlainTextEdit>

namespace seamscope {

class Highlighter;

/// Source with line numbers, and messages on their lines.
class CodeEditor : public QPlainTextEdit {
  Q_OBJECT

 public:
  CodeEditor();

  /// By line, from 1. They stay with their text as it is edited.
  void setMessages(const QMap<int, QString>& messages);
  QList<int> markedLines() const;
  void showLine(int line, bool atTop = false);

 signals:
  void saveWanted();

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Calls `paint` with each line that is in view, its rectangle, and its message or null.
  void forEachVisibleLine(
      const std::function<void(const QTextBlock&, const QRectF&, const QString*)>& paint) const;
  void paintGutter();
  void placeGutter();

  QWidget* gutter_;
  Highlighter* highlighter_;
  std::vector<std::pair<QTextCursor, QString>> messages_;
};

}  // namespace seamscope
