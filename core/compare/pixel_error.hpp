#pragma once

#include <span>

#include "core/compare/reference.hpp"

namespace seamscope {

/// An output beside its reference. They have the same layout.
struct Comparison {
  Image output;
  /// Optional. One byte a pixel, not 0 where nothing wrote a sample.
  Image unwritten;
  Reference reference;
};

/// From harmless to worst. resources/shaders/error.frag makes the same decision for the screen.
enum class ErrorKind : std::uint8_t { None, Rounding, Wrong, NonFinite, Unwritten };

/// How one pixel differs, by its worst channel.
struct PixelError {
  ErrorKind kind = ErrorKind::None;
  /// The absolute difference; 0 where that has no meaning.
  float size = 0;
};

/// Fills one error for each pixel of row `y`, and returns the sum of its samples' squared differences.
double errorsOfRow(const Comparison& comparison, int y, std::span<PixelError> errors);

}  // namespace seamscope
