#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seamscope {

/// Values by name. A choice is its index.
using Parameters = std::map<std::string, double>;

struct Parameter {
  enum class Kind { Choice, Integer, Real };

  std::string name;
  std::string summary;
  Kind kind = Kind::Real;
  double initial = 0;
  double lowest = 0;
  double highest = 0;
  /// One click of a spin box.
  double step = 1;
  std::vector<std::string> choices;

  /// The first choice is the default.
  static Parameter choice(std::string name, std::string summary, std::vector<std::string> choices);

  /// Throws an Error that says what the parameter takes.
  double parse(std::string_view text) const;
  void require(double value) const;

  /// As `parse` takes it.
  std::string format(double value) const;
  /// "x or y", "a whole number from 0 to 765".
  std::string domain() const;
};

}  // namespace seamscope
