#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seamscope {

/// The weights of a convolution, row by row. The pixel itself lies at (columns / 2, rows / 2).
struct Weights {
  static constexpr int longestSide = 15;
  static constexpr double largest = 1e6;

  int columns = 0;
  std::vector<double> values;

  /// From "0,-1,0;-1,5,-1;0,-1,0". Throws an Error that names the row or the item that is wrong.
  static Weights parse(std::string_view text);
  /// As `parse` takes it.
  std::string text() const;

  int rows() const { return columns == 0 ? 0 : static_cast<int>(values.size()) / columns; }
  double at(int column, int row) const { return values.at(row * columns + column); }
  /// About the same centre, cut down or filled up with zeros.
  Weights resized(int newColumns, int newRows) const;

  bool operator==(const Weights&) const = default;
};

}  // namespace seamscope
