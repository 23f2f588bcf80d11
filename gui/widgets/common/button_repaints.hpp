#pragma once

namespace seamscope {

/// Qt's buttons repaint at once when they are pressed and again when released, and beside OpenGL views each
/// repaint is a whole frame. Where frames are slow, quick clicks then pile up. This makes every button of the
/// application wait for the next ordinary frame instead.
void deferButtonRepaints();

}  // namespace seamscope
