#pragma once

#include <filesystem>
#include <memory>

#include "core/trace/tracer.hpp"

namespace seamscope::tracer {

/// The tracer itself, which only a child process may use. `workshop` is where it compiles.
std::unique_ptr<Tracer> openTracer(const std::filesystem::path& workshop);

}  // namespace seamscope::tracer
