#include "core/filters/weights.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// What lies between separators, without the empty parts.
std::vector<std::string_view> partsOf(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) parts.push_back(part);
    if (parts.size() > Weights::longestSide)
      throw Error(fmt::format("weights can have at most {0} rows of {0}.", Weights::longestSide));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

double weightOf(std::string_view item, int row) {
  const std::size_t slash = item.find('/');
  const std::optional<double> above = parseNumber(item.substr(0, slash));
  const std::optional<double> below =
      slash == std::string_view::npos ? 1 : parseNumber(item.substr(slash + 1));
  if (above && below && std::abs(*above / *below) <= Weights::largest) return *above / *below;
  throw Error(
      fmt::format("'{0}' in row {1} of weights is no number from -{2} to {2}.", item, row, Weights::largest));
}

}  // namespace

Weights Weights::parse(std::string_view text) {
  Weights weights;
  int row = 0;
  for (const std::string_view line : partsOf(text, ";\n")) {
    const std::vector<std::string_view> items = partsOf(line, ", \t");
    if (++row == 1) weights.columns = static_cast<int>(items.size());
    if (std::ssize(items) != weights.columns)
      throw Error(fmt::format("Row {} of weights has {}, but the first has {}.", row,
                              counted(items.size(), "number"), weights.columns));
    for (const std::string_view item : items) weights.values.push_back(weightOf(item, row));
  }
  if (weights.values.empty()) throw Error("weights needs numbers, row by row, as in 0,-1,0;-1,5,-1;0,-1,0.");
  return weights;
}

std::string Weights::text() const {
  std::vector<std::string> lines(rows());
  for (std::size_t row = 0; row < lines.size(); ++row)
    lines[row] = fmt::to_string(fmt::join(std::span(values).subspan(row * columns, columns), ","));
  return fmt::to_string(fmt::join(lines, ";"));
}

Weights Weights::resized(int newColumns, int newRows) const {
  Weights result{newColumns};
  for (int y = rows() / 2 - newRows / 2; result.rows() < newRows; ++y) {
    for (int column = 0; column < newColumns; ++column) {
      const int x = column + columns / 2 - newColumns / 2;
      result.values.push_back(x >= 0 && x < columns && y >= 0 && y < rows() ? at(x, y) : 0);
    }
  }
  return result;
}

}  // namespace seamscope
