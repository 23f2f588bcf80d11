#pragma once

#include "core/options/toml_file.hpp"
#include "gui/model/tour/tour.hpp"

namespace seamscope {

// The keys of a scene that say how it is seen.

/// Both arguments outlive the readers.
std::map<std::string, TomlReader::Read> viewKeys(const TomlReader& file, ViewSettings& viewSettings);
/// Those that version 2 added.
std::map<std::string, TomlReader::Read> newerViewKeys(ViewSettings& viewSettings);

/// Lines for whatever is not the default.
std::string viewText(const ViewSettings& viewSettings);

}  // namespace seamscope
