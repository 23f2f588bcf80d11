#pragma once

#include <QFrame>

#include "gui/windows/workbench/workbench.hpp"

namespace seamscope {

/// Says that the first picture is only an example, and offers to open the user's own code. It starts hidden,
/// and goes for good once anything of theirs is open. The menus must exist.
class Invitation : public QFrame {
  Q_OBJECT

 public:
  explicit Invitation(const Workbench& workbench);
};

}  // namespace seamscope
