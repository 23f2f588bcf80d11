#pragma once

#include <QString>
#include <vector>

#include "core/image/image.hpp"

namespace seamscope {

/// An open image, and where it came from.
struct Document {
  Image image;
  QString name;
  /// Absolute; empty when it came from no file.
  QString path;
  std::vector<std::string> notes;
  /// A small RGB u8 copy, as it is displayed.
  Image thumbnail;
};

}  // namespace seamscope
