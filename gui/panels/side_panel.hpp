#pragma once

#include <QScrollArea>

#include "gui/session.hpp"

namespace seamscope {

/// The sections that edit the session's job. Each change applies at once.
class SidePanel : public QScrollArea {
  Q_OBJECT

 public:
  explicit SidePanel(Session& session);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// The wheel then edits only the field with the focus, so scrolling the panel never changes the job.
  void guardFields();
};

}  // namespace seamscope
