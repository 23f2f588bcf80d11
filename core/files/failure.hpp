#pragma once

#include <cctype>
#include <opencv2/core.hpp>
#include <string>
#include <system_error>

#include "core/support/error.hpp"

namespace seamscope::files {

/// Rethrows the exception being handled as the sentence "<action>: <cause>." Call it in a catch block.
[[noreturn]] inline void rethrowAsSentence(const std::string& action) {
  if (currentErrorIsOutOfMemory()) throw OutOfMemory(action + ": there is not enough memory.");
  try {
    throw;
  } catch (const cv::Exception& error) {
    throw Error(action + ": OpenCV failed (" + error.err + ").");
  } catch (const std::system_error& error) {
    std::string cause = error.code().message();
    cause.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(cause.front())));
    throw Error(action + ": " + cause + ".");
  } catch (const std::exception& error) {
    throw Error(action + ": " + error.what() + ".");
  }
}

}  // namespace seamscope::files
