#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>

#include "core/files/load_image.hpp"
#include "core/support/error.hpp"

namespace seamscope::test {

/// Whether `action` throws one sentence that names the file and the cause, and prints nothing.
inline testing::AssertionResult refuses(const std::function<void()>& action,
                                        const std::filesystem::path& path, const std::string& cause) {
  std::string message = "(nothing was thrown)";
  testing::internal::CaptureStderr();
  try {
    action();
  } catch (const Error& error) {
    message = error.what();
  }
  const std::string printed = testing::internal::GetCapturedStderr();
  const std::size_t name = message.find(path.string());
  const bool isClear = name != std::string::npos && message.ends_with('.') &&
                       message.find(cause, name + path.string().size()) != std::string::npos &&
                       message.find('\n') == std::string::npos;
  if (isClear && printed.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << path << ": wanted \"" << cause << "\" in: " << message << printed;
}

inline testing::AssertionResult refusesToLoad(const std::filesystem::path& path, const std::string& cause) {
  return refuses([&] { loadImage(path); }, path, cause);
}

}  // namespace seamscope::test
