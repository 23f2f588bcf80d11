#pragma once

#include "core/command/command_line.hpp"
#include "core/command/options.hpp"

// The command line where it names an output that was made elsewhere, and its reference.
namespace seamscope {

struct ComparedFiles {
  std::filesystem::path reference;
  std::filesystem::path again;
};

void addAgainOption(CLI::App& app, ComparedFiles& files);

/// They stay in the parser, so that one that is typed can be refused with the reason.
void hideRunOptions(CLI::App& compare);

/// Throws an Error for an option that needs two images and has one, or that is about running a kernel and has
/// two.
void checkComparison(const CommandLine& line, const ComparedFiles& files, const CLI::App& app,
                     const CLI::App& compare);

/// Reads the files into the line's job.
void loadCounterparts(const ComparedFiles& files, bool blockKnown, CommandLine& line);

}  // namespace seamscope
