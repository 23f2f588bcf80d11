#pragma once

#include "core/options/toml_file.hpp"
#include "gui/model/tour/tour.hpp"

namespace seamscope {

// The keys of a scene that shows an event of a whole program.

/// Both arguments outlive the readers.
TomlReader::Keys programKeys(const TomlReader& file, SceneProgram& program);

/// For a file in `folder`.
std::string programText(const SceneProgram& program, const std::filesystem::path& folder);

}  // namespace seamscope
