#pragma once

#include "core/command/job_options.hpp"

namespace seamscope {

/// The sources, and how to build and record them.
void addRunOptions(CLI::App& run, CommandLine& line);
/// What to look at in a capture, and which findings to accept.
void addCaptureOptions(CLI::App& app, CommandLine& line);

/// Completes a parsed line about a program or a capture, and refuses what does not apply to it. `second` is
/// the file that was named after the first, and `again` is that of --again.
void readProgramOptions(CommandLine& line, JobOptions& job, const std::filesystem::path& second,
                        const std::filesystem::path& again);

}  // namespace seamscope
