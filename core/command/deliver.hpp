#pragma once

#include "core/check/outcome.hpp"
#include "core/command/command_line.hpp"

namespace seamscope {

/// Refuses, before any work is done, a file that could not be saved or that is named for two outputs.
void checkDestinations(const CommandLine& line);

/// Saves --output and --heatmap, and adds to the outcome's notes whatever their formats could not hold.
void savePictures(const CommandLine& line, Outcome& outcome);

/// To standard output. Throws an Error when that fails, as on a full disk.
void printResult(std::string_view text);

/// To standard error, after the program's name.
void printMessage(std::string_view sentence);

}  // namespace seamscope
