#pragma once

#include "gui/model/tour/tour.hpp"

namespace seamscope {

/// Its kernels need g++, so a machine without that gets a shorter talk on built-in filters. The kernels'
/// files are put in a temporary folder, which lasts as long as the program. Throws Error.
Tour builtInTour();

/// Whether the file lies in that temporary folder.
bool isFileOfBuiltInTour(const std::filesystem::path& path);

/// Saves it as a tour of the user's own, with its kernels in the folder beside it. Throws Error.
void copyBuiltInTour(const std::filesystem::path& path);

}  // namespace seamscope
