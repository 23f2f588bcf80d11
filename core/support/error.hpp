#pragma once

#include <stdexcept>
#include <string>

namespace seamscope {

/// Something could not be done. The message is one sentence, fit to show to the user as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class OutOfMemory : public Error {
 public:
  using Error::Error;
};

// These two describe the exception being handled, whichever library threw it. Call them in a catch block.
std::string currentErrorMessage();
bool currentErrorIsOutOfMemory();

}  // namespace seamscope
