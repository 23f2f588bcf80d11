#pragma once

#include "gui/labels.hpp"
#include "gui/session.hpp"

namespace seamscope {

/// The verdict, its figures, and the first finding. Its height never changes, so the views do not jump.
class VerdictBar : public QFrame {
  Q_OBJECT

 public:
  explicit VerdictBar(const Session& session);

 private:
  void refresh();
  void showFailure(const QString& name);
  void showOutcome(const Outcome& outcome);
  void showLines(const QString& badge, const QString& tone, const QString& headline,
                 const QString& explanation);

  const Session& session_;
  QLabel* badge_;
  ElidedLabel* headline_;
  ElidedLabel* explanation_;
};

}  // namespace seamscope
