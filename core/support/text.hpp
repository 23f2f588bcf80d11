#pragma once

#include <cstdint>
#include <optional>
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

/// "a, b and c".
std::string listed(const std::vector<std::string>& words);

/// "0.3%"; never 0% or 100% for a part that is not.
std::string percentage(std::uint64_t part, std::uint64_t whole);

/// "41.2 µs", "38 ms", "1.2 s".
std::string duration(double milliseconds);

/// The whole of `text` as a finite number with a decimal point, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// The same for a whole number within that range; spaces around it are allowed.
std::optional<std::uint64_t> parseWholeNumber(std::string_view text, std::uint64_t lowest,
                                              std::uint64_t highest);

/// A table for a terminal, with two spaces before each cell. `sides` has a '<' or '>' for each column, and
/// its last one holds for any further columns.
std::string alignedColumns(const std::vector<std::vector<std::string>>& table, std::string_view sides);

std::string_view trimmed(std::string_view text);

/// Only A to Z are changed, whatever the locale.
std::string lowercased(std::string_view text);

/// With U+FFFD in place of whatever is not UTF-8, such as Latin-1 that a kernel printed.
std::string validUtf8(std::string_view text);

inline void append(std::vector<std::string>& sentences, const std::vector<std::string>& more) {
  sentences.insert(sentences.end(), more.begin(), more.end());
}

}  // namespace seamscope
