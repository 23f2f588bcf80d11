#pragma once

#include "core/command/command_line.hpp"

namespace seamscope {

ExitStatus runCheck(const CommandLine& line);

}  // namespace seamscope
