#pragma once

#include "gui/inspect/inspection.hpp"
#include "gui/panels/panel.hpp"

namespace seamscope {

/// The probed pixel, where the errors lie, and what part of the image is judged.
class Inspector : public Panel {
  Q_OBJECT

 public:
  Inspector(Session& session, Inspection& inspection);

  /// Puts the focus in the field for a pixel's x.
  void askForPixel();
};

}  // namespace seamscope
