#pragma once

#include <map>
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

/// A number, which for a choice is its index, or a grid of weights.
class ParameterValue {
 public:
  ParameterValue(double number = 0) : number_(number) {}
  ParameterValue(Weights weights) : weights_(std::move(weights)) {}

  operator double() const { return number_; }
  /// Empty for a number.
  const Weights& weights() const { return weights_; }

  bool operator==(const ParameterValue&) const = default;
  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  bool operator==(Number number) const {
    return *this == ParameterValue(number);
  }

 private:
  double number_ = 0;
  Weights weights_;
};

/// Values by name.
using Parameters = std::map<std::string, ParameterValue>;

struct Parameter {
  enum class Kind { Choice, Integer, Real, Grid };

  std::string name;
  std::string summary;
  Kind kind = Kind::Real;
  ParameterValue initial;
  double lowest = 0;
  double highest = 0;
  /// One click of a spin box.
  double step = 1;
  std::vector<std::string> choices;
  /// Whether the lowest value has the filter choose for itself.
  bool lowestIsAutomatic = false;

  /// The first choice is the default.
  static Parameter choice(std::string name, std::string summary, std::vector<std::string> choices);

  /// Throws an Error that says what the parameter takes.
  ParameterValue parse(std::string_view text) const;
  void require(const ParameterValue& value) const;

  /// As `parse` takes it.
  std::string format(const ParameterValue& value) const;
  /// "x or y", "a whole number from 0 to 765".
  std::string domain() const;
};

}  // namespace seamscope
