#pragma once

#include <filesystem>

#include "core/array/layout.hpp"

namespace seamscope::test {

/// The trace and the detectors alone.
void benchDiagnosis(const Layout& layout);

/// Whole commands on the emulator, for faulty kernels beside their correct twins. It saves its image as
/// `file`.
void benchTwins(const std::filesystem::path& file, const Layout& layout);

}  // namespace seamscope::test
