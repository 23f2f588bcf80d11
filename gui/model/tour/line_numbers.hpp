#pragma once

#include <set>
#include <string>
#include <string_view>

namespace seamscope {

/// More could not be read from the back of a room.
inline constexpr int mostChosenLines = 20;

/// From "4, 12-16". An empty text gives none. Throws an Error that shows the form.
std::set<int> parseLineNumbers(std::string_view text);
std::string lineNumbersText(const std::set<int>& lines);

}  // namespace seamscope
