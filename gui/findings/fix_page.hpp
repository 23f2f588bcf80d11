#pragma once

#include <QWidget>

#include "gui/findings/shown_fix.hpp"

namespace seamscope {

/// What the source panel shows in place of the source while a fix is shown.
class FixPage : public QWidget {
  Q_OBJECT

 public:
  explicit FixPage(ShownFix& fix);

 signals:
  void sourceWanted();
};

}  // namespace seamscope
