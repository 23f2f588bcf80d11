#pragma once

#include "gui/panels/panel.hpp"
#include "gui/session.hpp"

namespace seamscope {

/// The sections that edit the session's job. Each change applies at once.
class SidePanel : public Panel {
  Q_OBJECT

 public:
  explicit SidePanel(Session& session);
};

}  // namespace seamscope
