#include "core/support/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace seamscope {
namespace {

std::string joined(const std::vector<std::string>& words, std::string_view conjunction) {
  if (words.size() < 2) return words.empty() ? "" : words.front();
  return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), conjunction, words.back());
}

}  // namespace

std::string grouped(std::uint64_t number) {
  return fmt::to_string(fmt::group_digits(number));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string brief(double value) {
  const double size = std::abs(value);
  return size >= 100 && size < 1e6 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string alternatives(const std::vector<std::string>& words) {
  return joined(words, "or");
}

std::string listed(const std::vector<std::string>& words) {
  return joined(words, "and");
}

std::string percentage(std::uint64_t part, std::uint64_t whole) {
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (part > 0 && percent < 0.01) return "<0.01%";
  return part < whole && percent > 99.9 ? ">99.9%" : fmt::format("{:.3g}%", percent);
}

std::string duration(double milliseconds) {
  if (milliseconds < 1) return brief(milliseconds * 1000) + " µs";
  return milliseconds < 1000 ? brief(milliseconds) + " ms" : brief(milliseconds / 1000) + " s";
}

std::optional<double> parseNumber(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parseWholeNumber(std::string_view text, std::uint64_t lowest,
                                              std::uint64_t highest) {
  text = trimmed(text);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < lowest || value > highest)
    return {};
  return value;
}

std::string alignedColumns(const std::vector<std::vector<std::string>>& table, std::string_view sides) {
  std::vector<std::size_t> widths(table.at(0).size());
  for (const auto& row : table) {
    std::ranges::transform(row, widths, widths.begin(), [](const std::string& cell, std::size_t width) {
      return std::max<std::size_t>(
          width, std::ranges::count_if(cell, [](char byte) { return (byte & 0xC0) != 0x80; }));
    });
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      text += sides[std::min(column, sides.size() - 1)] == '<'
                  ? fmt::format("  {:<{}}", row[column], widths[column])
                  : fmt::format("  {:>{}}", row[column], widths[column]);
    }
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string lowercased(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string validUtf8(std::string_view text) {
  return utf8::replace_invalid(std::string(text));
}

}  // namespace seamscope
