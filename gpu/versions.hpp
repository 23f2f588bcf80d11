#pragma once

#include <string>
#include <utility>
#include <vector>

namespace seamscope {

/// Of CUDA and the system, each with its name, for a report.
std::vector<std::pair<std::string, std::string>> machineVersions();

}  // namespace seamscope
