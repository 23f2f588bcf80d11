#pragma once

#include <algorithm>

#include "core/excerpt/excerpt.hpp"

namespace seamscope {

/// Moves the lines left by the indentation that they share. Empty lines and gaps have no say in it.
inline void removeSharedIndentation(Excerpt& part) {
  std::size_t indent = std::string::npos;
  for (const Excerpt::Line& line : part.lines) indent = std::min(indent, line.text.find_first_not_of(' '));
  for (Excerpt::Line& line : part.lines) {
    line.text.erase(0, indent);
    for (auto& change : line.changes) change.first -= std::min(change.first, indent);
  }
}

}  // namespace seamscope
