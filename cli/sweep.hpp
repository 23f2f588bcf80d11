#pragma once

#include "core/command/command_line.hpp"

namespace seamscope {

ExitStatus runSweepCommand(const CommandLine& line);

}  // namespace seamscope
