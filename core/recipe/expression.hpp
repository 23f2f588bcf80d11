#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "core/support/tokens.hpp"

// C's arithmetic, as users write it in a launch: `(width + bx - 1) / bx`, `ceil(height / 16.0)`.
namespace seamscope {

/// A whole number or a real one. As in C, dividing whole numbers rounds towards zero.
struct Number {
  bool isReal = false;
  double real = 0;
  std::int64_t whole = 0;

  static Number of(std::int64_t value) { return {false, static_cast<double>(value), value}; }
  static Number ofReal(double value) { return {true, value, 0}; }
  /// As a cast does it. Throws an Error where that is undefined.
  std::int64_t truncated() const;
};

using Variables = std::map<std::string, std::int64_t, std::less<>>;

/// Throws an Error that quotes the expression and says what is wrong with it.
Number evaluate(Tokens expression, const Variables& variables);
Number evaluate(std::string_view expression, const Variables& variables);

/// Nothing where evaluate() would throw.
std::optional<std::int64_t> wholeValue(std::string_view expression, const Variables& variables = {});

/// Values with which to try whether an expression of the size and the block makes sense.
const Variables& sampleSizes();

/// Whether the name means something in every expression: a type, a function or `sizeof`.
bool isExpressionWord(std::string_view name);

/// In brackets if it needs them to stand inside another expression.
std::string enclosed(const std::string& expression);

bool usesAny(const std::string& expression, std::initializer_list<std::string_view> names);

}  // namespace seamscope
