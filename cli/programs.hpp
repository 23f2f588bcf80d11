#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Starting other programs, never through a shell.
namespace seamscope {

/// The viewer is a program of its own, beside this one, so that this one needs no Qt.
std::filesystem::path viewerPath();

/// Replaces this process with the viewer, with the same arguments. Throws Error.
[[noreturn]] void becomeViewer(char** argv);

/// A program's standard output; absent when it is not there or fails. A bare name is looked up on the PATH.
std::optional<std::string> outputOf(std::vector<std::string> command);

}  // namespace seamscope
