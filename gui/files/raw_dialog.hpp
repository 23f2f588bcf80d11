#pragma once

#include "gui/files/image_opener.hpp"

namespace seamscope {

/// Asks for the shape of a dump, and has the opener try again with it.
void askForRawFormat(ImageOpener& opener, const FileSources& sources, const UnknownFile& file,
                     QWidget* parent);

}  // namespace seamscope
