#pragma once

#include "core/command/command_line.hpp"
#include "core/command/comparison_options.hpp"
#include "core/command/kernel_options.hpp"

namespace seamscope {

// The options that describe a job, which the viewer and the subcommands share.

/// Options that can only be read once the filter and the subcommand are known.
struct FilterChoice {
  std::string filter;
  std::string variant;
  std::vector<std::string> settings;
  std::optional<int> runs;
  KernelOptions kernel;
  ComparedFiles compared;
};

void addJobOptions(CLI::App& app, CommandLine& line, FilterChoice& choice);

/// With a recipe, this is only what the viewer's filter list starts on.
void chooseFilter(Job& job, FilterChoice choice);

}  // namespace seamscope
