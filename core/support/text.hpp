#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seamscope {

/// 65536 → "65,536", whatever the locale.
std::string grouped(std::uint64_t number);

/// "1 pixel", "65,536 pixels".
std::string counted(std::uint64_t count, std::string_view noun);

/// Whole numbers in full, others to three significant digits.
std::string brief(double value);

/// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

}  // namespace seamscope
