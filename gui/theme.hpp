#pragma once

#include <QColor>
#include <QFont>

#include "core/compare/heatmap.hpp"

// Colours for what is painted by hand; the rest is in resources/themes.
namespace seamscope::theme {

inline constexpr QColor viewBackdrop(0x17, 0x1A, 0x22);
inline constexpr QColor mutedText(0x9A, 0xA3, 0xB7);
inline constexpr QColor outline(0x48, 0x51, 0x6A);
inline constexpr QColor correct(0x5F, 0xE3, 0xA1);
inline constexpr QColor faulty(0xFF, 0x6B, 0x6B);

inline QColor colourOf(const Rgb& rgb) {
  return {rgb[0], rgb[1], rgb[2]};
}

QFont smallFont();

/// To the application.
void apply();

}  // namespace seamscope::theme
