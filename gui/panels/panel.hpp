#pragma once

#include <QScrollArea>

namespace seamscope {

/// A scrolling column of sections, for a dock at the window's side.
class Panel : public QScrollArea {
  Q_OBJECT

 public:
  Panel();

 protected:
  /// From the top down.
  void setSections(const QList<QWidget*>& sections);
  /// The wheel then edits only the field with the focus, so scrolling the panel never changes the job.
  void guardFields();
  bool eventFilter(QObject* watched, QEvent* event) override;
  QSize sizeHint() const override { return {minimumWidth(), QScrollArea::sizeHint().height()}; }
};

}  // namespace seamscope
