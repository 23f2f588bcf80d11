#pragma once

#include "core/recipe/expression.hpp"

// The operations of an expression. Each throws an Error, in a clause, where C's result is undefined.
namespace seamscope::arithmetic {

Number literal(std::string text);
Number apply(std::string_view sign, const Number& left, const Number& right);

bool isFunction(std::string_view name);
Number call(std::string_view function, const std::vector<Number>& arguments);

/// Of a type's word, such as `float`, `uchar3` or `uint16_t`; 0 for any other name.
int bytesOfType(std::string_view word);

}  // namespace seamscope::arithmetic
