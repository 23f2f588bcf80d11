#pragma once

#include "gui/panels/panel.hpp"
#include "gui/source/kernel_files.hpp"

namespace seamscope {

class ImageOpener;

/// The sections that edit the session's job. Each change applies at once.
class SidePanel : public Panel {
  Q_OBJECT

 public:
  /// Without `files` it has no sections for a user's kernel, and without `opener` none for a comparison.
  explicit SidePanel(Session& session, KernelFiles* files = nullptr, ImageOpener* opener = nullptr);
};

}  // namespace seamscope
