#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <future>

#include "core/support/progress.hpp"

namespace seamscope {

/// Runs `work`, and meanwhile keeps one line of progress on a terminal, after what `heading` gives.
template <typename Work, typename Heading>
auto withProgressLine(const Progress& progress, Heading heading, Work work) {
  auto result = std::async(std::launch::async, work);
  if (isatty(STDERR_FILENO) != 0) {
    constexpr const char* clearLine = "\r\033[K";
    while (result.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
      fmt::print(stderr, "{}{}{}: {:.0f}%", clearLine, heading(), describe(progress),
                 100 * progress.fraction());
    }
    fmt::print(stderr, "{}", clearLine);
  }
  return result.get();
}

}  // namespace seamscope
