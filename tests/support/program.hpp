#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace seamscope::test {

struct ProgramResult {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  std::string output;
  std::string errors;
  double peakBytes = 0;
};

/// Through `env`, so the first words may set variables, and the PATH finds the program.
ProgramResult runProgram(std::vector<std::string> words);

/// The `seamscope` beside the running program.
std::filesystem::path seamscopePath();

/// Runs it through `env`, whose own arguments, such as "-u", "DISPLAY" or "NAME=VALUE", come second.
ProgramResult runSeamscope(const std::vector<std::string>& arguments,
                           std::vector<std::string> environment = {});

}  // namespace seamscope::test
