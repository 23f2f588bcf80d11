#include "core/recipe/arithmetic.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {

std::int64_t Number::truncated() const {
  if (!isReal) return whole;
  if (!(std::abs(real) < 9e18)) throw Error("a value is too large for a whole number");
  return static_cast<std::int64_t>(real);
}

namespace arithmetic {
namespace {

Number applyToWholes(std::string_view sign, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  bool overflows = false;
  if (sign == "/" || sign == "%") {
    if (right == 0) throw Error("it divides by zero");
    overflows = left == INT64_MIN;
    if (!overflows) result = sign == "/" ? left / right : left % right;
  } else if (sign == "<<" || sign == ">>") {
    if (right < 0 || right > 62) throw Error("it shifts too far");
    result = left >> right;
    if (sign == "<<") overflows = __builtin_mul_overflow(left, std::int64_t{1} << right, &result);
  } else if (isOneOf(sign, {"&", "|", "^"})) {
    result = sign == "&" ? left & right : sign == "|" ? left | right : left ^ right;
  } else {
    overflows = sign == "+"   ? __builtin_add_overflow(left, right, &result)
                : sign == "-" ? __builtin_sub_overflow(left, right, &result)
                              : __builtin_mul_overflow(left, right, &result);
  }
  if (overflows) throw Error("it overflows 64 bits");
  return Number::of(result);
}

using Function = double (*)(double);

/// With or without the `f` of the float version.
Function realFunction(std::string_view name) {
  static const std::map<std::string_view, Function> functions{{"ceil", std::ceil},   {"floor", std::floor},
                                                              {"round", std::round}, {"sqrt", std::sqrt},
                                                              {"exp", std::exp},     {"log", std::log}};
  const auto found = functions.find(name.ends_with('f') ? name.substr(0, name.size() - 1) : name);
  return found == functions.end() ? nullptr : found->second;
}

}  // namespace

Number literal(std::string text) {
  const std::string written = text;
  std::erase(text, '\'');
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (!hexadecimal && text.find_first_of(".eE") != std::string::npos) {
    const bool single = text.ends_with('f') || text.ends_with('F');
    if (const auto value = parseNumber(text.substr(0, text.find_last_not_of("fFlL") + 1)))
      return Number::ofReal(single ? static_cast<float>(*value) : *value);
  } else {
    const char* end = text.data() + text.find_last_not_of("uUlL") + 1;
    const int base = hexadecimal ? 16 : text.starts_with('0') ? 8 : 10;
    std::int64_t value = 0;
    const auto parsed = std::from_chars(text.data() + (hexadecimal ? 2 : 0), end, value, base);
    if (parsed.ec == std::errc() && parsed.ptr == end) return Number::of(value);
  }
  throw Error(fmt::format("{} is not a number that C takes", written));
}

Number apply(std::string_view sign, const Number& left, const Number& right) {
  const double a = left.real;
  const double b = right.real;
  const std::map<std::string_view, bool> truths{
      {"<", a < b},   {">", a > b},   {"<=", a <= b},           {">=", a >= b},
      {"==", a == b}, {"!=", a != b}, {"&&", a != 0 && b != 0}, {"||", a != 0 || b != 0}};
  if (const auto truth = truths.find(sign); truth != truths.end()) return Number::of(truth->second ? 1 : 0);
  if (!left.isReal && !right.isReal) return applyToWholes(sign, left.whole, right.whole);
  if (!isOneOf(sign, {"+", "-", "*", "/"})) throw Error(fmt::format("{} takes whole numbers", sign));
  return Number::ofReal(sign == "+" ? a + b : sign == "-" ? a - b : sign == "*" ? a * b : a / b);
}

bool isFunction(std::string_view name) {
  return realFunction(name) != nullptr || isOneOf(name, {"min", "max"});
}

Number call(std::string_view function, const std::vector<Number>& arguments) {
  const Function real = realFunction(function);
  const std::size_t wanted = real != nullptr ? 1 : 2;
  if (arguments.size() != wanted)
    throw Error(fmt::format("{} takes {}", function, counted(wanted, "argument")));
  if (real != nullptr) return Number::ofReal(real(arguments[0].real));
  return arguments[(arguments[0].real < arguments[1].real) == (function == "min") ? 0 : 1];
}

int bytesOfType(std::string_view word) {
  static const std::map<std::string_view, int> sizes{
      {"bool", 1},   {"char", 1},     {"uchar", 1},   {"int8_t", 1},   {"uint8_t", 1},  {"short", 2},
      {"ushort", 2}, {"half", 2},     {"int16_t", 2}, {"uint16_t", 2}, {"int", 4},      {"uint", 4},
      {"signed", 4}, {"unsigned", 4}, {"float", 4},   {"int32_t", 4},  {"uint32_t", 4}, {"long", 8},
      {"double", 8}, {"size_t", 8},   {"int64_t", 8}, {"uint64_t", 8}};
  const bool vector = !word.empty() && word.back() >= '1' && word.back() <= '4';
  const auto found = sizes.find(vector ? word.substr(0, word.size() - 1) : word);
  return found == sizes.end() ? 0 : found->second * (vector ? word.back() - '0' : 1);
}

}  // namespace arithmetic
}  // namespace seamscope
