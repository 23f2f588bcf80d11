#pragma once

class QWidget;

namespace seamscope {

class ImageOpener;

/// Asks for a pattern, its size and its type, and opens it.
void askForPattern(ImageOpener& opener, QWidget* parent);

}  // namespace seamscope
