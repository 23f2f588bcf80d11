#pragma once

#include "core/plan/program.hpp"

namespace seamscope::cuda {

struct CompiledProgram {
  /// Machine code, or PTX for a GPU that is newer than the compiler.
  std::string image;
  /// With line numbers, for the tracer.
  std::string ptx;
  /// As the module has them, in the program's order.
  std::vector<std::string> entries;
  std::vector<std::string> variables;
};

/// A shaken program's kernels pause as they start, by the `unsigned` of this name.
inline constexpr const char* seedVariable = "seamscopeSeed";

/// Whether NVRTC is installed. A package runs its built-in kernels on a GPU without it.
bool canCompile();

/// `architecture` is 90 for sm_90. It needs no GPU. Throws CompileError or Error.
CompiledProgram compile(const Program& program, bool shaken, int architecture);

}  // namespace seamscope::cuda
