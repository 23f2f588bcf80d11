#pragma once

#include "core/binding/kernel_file.hpp"

namespace seamscope {

/// Stands for a value that could not be guessed.
inline constexpr std::string_view unknownValue = "?";

/// A value for each parameter, in the language of --args. `given` has one for each too, or is empty there;
/// those are kept, and the buffers that they take are not guessed again.
std::vector<std::string> guessArguments(const Function& function, std::vector<std::string> given,
                                        const Recipe& recipe);

/// A value for each field of a struct. If it has a pointer, that is to `buffer`, as in OpenCV's PtrStepSz.
std::vector<std::string> guessFields(const Slot& record, const std::string& buffer, const Function& function);

/// Whether it is a pointer or texture, or a struct with exactly one.
bool holdsOneBuffer(const Slot& slot);

}  // namespace seamscope
