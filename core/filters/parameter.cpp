#include "core/filters/parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

bool allows(const Parameter& parameter, double value) {
  return value >= parameter.lowest && value <= parameter.highest &&
         (parameter.kind == Parameter::Kind::Real || value == std::floor(value));
}

Error refusal(const Parameter& parameter, std::string_view given) {
  return Error(fmt::format("{} must be {}, not '{}'.", parameter.name, parameter.domain(), given));
}

}  // namespace

Parameter Parameter::choice(std::string name, std::string summary, std::vector<std::string> choices) {
  const auto last = static_cast<double>(choices.size() - 1);
  return {std::move(name), std::move(summary), Kind::Choice, 0, 0, last, 1, std::move(choices)};
}

ParameterValue Parameter::parse(std::string_view text) const {
  if (kind == Kind::Grid) return Weights::parse(text);
  const std::optional<double> value =
      kind == Kind::Choice ? static_cast<double>(std::ranges::find(choices, text) - choices.begin())
                           : parseNumber(text);
  if (!value || !allows(*this, *value)) throw refusal(*this, text);
  return *value;
}

void Parameter::require(const ParameterValue& value) const {
  if (kind == Kind::Grid) {
    Weights::parse(value.weights().text());
  } else if (!allows(*this, value)) {
    throw refusal(*this, fmt::format("{}", double{value}));
  }
}

std::string Parameter::format(const ParameterValue& value) const {
  if (kind == Kind::Grid) return value.weights().text();
  return kind == Kind::Choice ? choices.at(static_cast<std::size_t>(value))
                              : fmt::format("{}", double{value});
}

std::string Parameter::domain() const {
  if (kind == Kind::Choice) return alternatives(choices);
  if (kind == Kind::Grid)
    return fmt::format("up to {0} rows of {0} numbers, with ; between rows", Weights::longestSide);
  return fmt::format("a {}number from {} to {}", kind == Kind::Integer ? "whole " : "", lowest, highest);
}

}  // namespace seamscope
