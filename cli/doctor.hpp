#pragma once

#include <string>
#include <vector>

namespace seamscope {

struct Diagnostic {
  std::string name;
  bool works = false;
  std::string detail;
  /// What to do when it does not work.
  std::string advice;
};

/// Tries each part for real: a device runs a filter, and the viewer shares a texture.
std::vector<Diagnostic> examineMachine();

std::string textDiagnostics(const std::vector<Diagnostic>& diagnostics);
std::string jsonDiagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace seamscope
