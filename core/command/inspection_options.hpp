#pragma once

#include "core/command/job_options.hpp"

namespace seamscope {

// The options that ask for a closer look at a run, of a kernel and of a whole program alike.

void addExplainOption(CLI::App& app, CommandLine& line);
void addMemoryOption(CLI::App& app, CommandLine& line);

}  // namespace seamscope
