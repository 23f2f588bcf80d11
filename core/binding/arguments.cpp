#include "core/binding/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/binding/guess.hpp"
#include "core/binding/names.hpp"
#include "core/binding/trial_values.hpp"
#include "core/recipe/recipe.hpp"
#include "core/support/text.hpp"
#include "core/support/tokens.hpp"

namespace seamscope {
namespace {

std::vector<std::string> namesOf(const std::vector<Slot>& slots) {
  std::vector<std::string> names(slots.size());
  std::ranges::transform(slots, names.begin(), &Slot::name);
  return names;
}

/// One for each parameter; empty where none is typed.
std::vector<std::string> typedValues(const Function& function, const std::string& typed) {
  const std::vector<std::string> names = namesOf(function.parameters);
  const std::vector<ArgumentText> arguments = parseArguments(typed);
  const auto inOrder = static_cast<std::size_t>(std::ranges::count(arguments, "", &ArgumentText::name));
  if (inOrder > names.size() || (inOrder > 0 && inOrder < names.size() && inOrder == arguments.size())) {
    throw Error(fmt::format("{} takes {} ({}), but is given {}. Give them all, or some as NAME=VALUE.",
                            function.entry, counted(names.size(), "argument"), fmt::join(names, ", "),
                            inOrder));
  }
  std::vector<std::string> values(names.size());
  for (std::size_t next = 0; const auto& [name, value] : arguments) {
    const std::size_t index = name.empty() ? next++ : std::ranges::find(names, name) - names.begin();
    if (index == names.size())
      throw Error(fmt::format("{} has no parameter '{}'; it has {}.", function.entry, name, listed(names)));
    values[index] = value;
  }
  return values;
}

bool names(const std::string& qualified, const std::string& name) {
  return qualified == name || qualified.ends_with("::" + name);
}

/// What to type for it, by its type.
std::string exampleFor(const BoundValue& value) {
  if (value.value != unknownValue) return value.value;
  return value.type.find_first_of("*[") == std::string::npos ? "VALUE" : "[1, 2, 1]";
}

/// Whether it is a pointer or texture that looks more like another picture than like a table.
bool isSecondImage(const Slot& slot) {
  if (!holdsOneBuffer(slot)) return false;
  return trialValuesFor(slot).empty() || bufferRoleOf(slot.name) == BufferRole::Input;
}

/// Empty where there is none. `index` numbers a stand-in.
std::string trialValueOf(const Slot& slot, bool withStandIn, std::size_t index) {
  if (isSecondImage(slot)) return withStandIn ? standInFor(slot, index, "in") : "";
  const std::vector<std::string> values = trialValuesFor(slot);
  return values.empty() ? "" : values.front();
}

/// A struct keeps the fields that are known.
std::string withTrialFields(const Slot& record, const std::string& value, bool withStandIn,
                            std::size_t parameter) {
  constexpr std::size_t namesForEachParameter = 100;
  const std::vector<Token> tokens = tokenize(value);
  std::vector<std::string> fields;
  for (const Tokens given : splitAtCommas(inside(tokens, 0))) {
    Slot field = record.fields.at(fields.size());
    if (field.lanes > 1 && record.fields.size() == 1) field.name = record.name;
    const std::size_t buffer = namesForEachParameter * (parameter + 1) + fields.size();
    fields.push_back(spell(given) == unknownValue ? trialValueOf(field, withStandIn, buffer) : spell(given));
    if (fields.back().empty()) return "";
  }
  return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

/// A number that stands beside the only side that is named is likely the other one. Otherwise it is empty.
std::string missingSideFor(const Function& function, std::size_t parameter) {
  const std::vector<Slot>& slots = function.parameters;
  const auto roleOf = [](const Slot& slot) {
    return slot.kind == Slot::Kind::Number ? sizeRoleOf(slot.name) : SizeRole::None;
  };
  const Slot& slot = slots[parameter];
  if (slot.kind != Slot::Kind::Number || slot.scalar.kind == Scalar::Kind::Real ||
      valueRoleOf(slot.name) != ValueRole::Other)
    return "";
  for (const std::size_t beside : {parameter - 1, parameter + 1}) {
    const SizeRole role = beside < slots.size() ? roleOf(slots[beside]) : SizeRole::None;
    const SizeRole other = role == SizeRole::Width ? SizeRole::Height : SizeRole::Width;
    if ((role == SizeRole::Width || role == SizeRole::Height) &&
        std::ranges::count(slots, other, roleOf) == 0)
      return std::string(variableOf(other));
  }
  return "";
}

/// A struct that is given a buffer's name may have more fields than the buffer can fill.
void spellOutIfUnknown(std::string& value, const Slot& record, const Function& function) {
  const std::vector<std::string> fields = guessFields(record, value, function);
  if (std::ranges::count(fields, unknownValue) > 0) value = fmt::format("{{{}}}", fmt::join(fields, ", "));
}

void giveTrialValue(BoundValue& value, const Slot& slot, const Function* function = nullptr,
                    std::size_t parameter = 0) {
  if (!value.isUnknown() || !value.guessed) return;
  const bool withStandIn = function != nullptr && !function->standsAlone;
  std::string tried = value.value.starts_with('{') ? value.value : trialValueOf(slot, withStandIn, parameter);
  if (slot.kind == Slot::Kind::Record && isStandIn(tried, "in")) spellOutIfUnknown(tried, slot, *function);
  if (const std::string side = function != nullptr ? missingSideFor(*function, parameter) : ""; !side.empty())
    tried = side;
  if (tried.starts_with('{')) tried = withTrialFields(slot, tried, withStandIn, parameter);
  if (tried.empty()) return;
  value.value = tried;
  value.trial = true;
}

/// Whether it would have a trial value, had no trial run revised that.
bool lacksValue(Function function, std::size_t index, const std::vector<std::string>& given,
                const Recipe& recipe) {
  function.parameters[index].revised.clear();
  return BoundValue{.value = guessArguments(function, given, recipe)[index]}.isUnknown();
}

}  // namespace

std::vector<BoundValue> bindArguments(const Function& function, const std::string& typed,
                                      const Recipe& recipe, const std::vector<BoundValue>& known) {
  const std::vector<std::string> given = typedValues(function, typed);
  const std::vector<std::string> values = guessArguments(function, given, recipe);
  std::vector<BoundValue> bound;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Slot& slot = function.parameters[index];
    BoundValue& value =
        bound.emplace_back(BoundValue{slot.name, slot.type, values[index], given[index].empty()});
    value.trial = !slot.revised.empty() &&
                  (isStandIn(slot.revised, "in") || lacksValue(function, index, given, recipe));
    if (!value.isUnknown()) continue;
    auto namesake = std::ranges::find(known, slot.name, &BoundValue::name);
    if (namesake == known.end() && known.size() == values.size())
      namesake = known.begin() + std::ssize(bound) - 1;
    if (namesake != known.end()) value.value = namesake->value;
  }
  for (std::size_t index = 0; index < bound.size(); ++index) {
    const Slot& slot = function.parameters[index];
    if (slot.kind != Slot::Kind::Record || bound[index].isUnknown() || !holdsOneBuffer(slot)) continue;
    if (bound[index].value.starts_with('{') || bound[index].value == unusedValue) continue;
    spellOutIfUnknown(bound[index].value, slot, function);
  }
  return bound;
}

std::vector<BoundValue> bindConstants(const Unit& unit, const Recipe& recipe) {
  std::vector<BoundValue> bound;
  bound.reserve(unit.variables.size());
  for (const Slot& slot : unit.variables) {
    const bool fromFile = recipe.buffers.contains(slot.name);
    bound.push_back({slot.name, slot.type, fromFile ? slot.name : slot.written, true});
  }
  for (const auto& [name, value] : recipe.constants) {
    const auto variable = std::ranges::find_if(
        bound, [&, &wanted = name](const auto& each) { return names(each.name, wanted); });
    if (variable == bound.end()) {
      throw Error(fmt::format("The kernel uses no variable '{}' that can be set; it uses {}.", name,
                              bound.empty() ? "none" : listed(namesOf(unit.variables))));
    }
    *variable = {variable->name, variable->type, value};
  }
  return bound;
}

void requireKnown(const std::vector<BoundValue>& values, const std::string& owner, std::string_view option) {
  std::vector<std::string> unknown;
  std::vector<std::string> examples;
  for (const BoundValue& value : values) {
    if (!value.isUnknown()) continue;
    unknown.push_back(fmt::format("{} ({})", value.name, value.type));
    examples.push_back(value.name + "=" + exampleFor(value));
  }
  if (unknown.empty()) return;
  const std::string separator = option == "--constant" ? "' --constant '" : ", ";
  throw Error(fmt::format("{} needs a value for {}. Give {} as in {} '{}'.", owner, listed(unknown),
                          unknown.size() == 1 ? "it" : "them", option, fmt::join(examples, separator)));
}

std::string secondImageQuestion(const std::string& owner, const Slot& slot) {
  return fmt::format(
      "{0} needs a value for {1} ({2}), which it reads like a second image. Give a file with --input "
      "{1}=FILE, or "
      "the same image again with --args '{1}=in'.",
      owner, slot.name, slot.type);
}

void giveTrialValues(const Unit& unit, std::vector<BoundValue>& constants) {
  for (std::size_t index = 0; index < constants.size(); ++index)
    giveTrialValue(constants[index], unit.variables[index]);
}

std::vector<Leaf> leavesOf(const Slot& parameter, const std::string& value, const Function& function) {
  if (value == unusedValue) return {};
  if (parameter.kind == Slot::Kind::Other) {
    throw Error(
        fmt::format("{} ({}) cannot be given a value: it is no number, pointer or texture, nor a struct "
                    "of those.",
                    parameter.name, parameter.type));
  }
  if (parameter.kind != Slot::Kind::Record) return {{parameter, value}};
  std::vector<std::string> values;
  const std::vector<Token> tokens = tokenize(value);
  if (tokenAt(tokens, 0) == "{" || (tokenAt(tokens, 0) == "[" && !holdsOneBuffer(parameter))) {
    for (const Tokens field : splitAtCommas(inside(tokens, 0))) values.push_back(spell(field));
  } else if (holdsOneBuffer(parameter)) {
    values = guessFields(parameter, value, function);
  }
  if (values.size() != parameter.fields.size()) {
    throw Error(fmt::format("{} ({}) takes {{{}}}, not '{}'.", parameter.name, parameter.type,
                            fmt::join(namesOf(parameter.fields), ", "), value));
  }
  std::vector<Leaf> leaves;
  for (std::size_t index = 0; index < values.size(); ++index) {
    leaves.push_back({parameter.fields[index], values[index]});
    leaves.back().slot.name = parameter.name + "." + parameter.fields[index].name;
  }
  return leaves;
}

void bindValues(const Unit& unit, const Recipe& recipe, KernelSummary& summary,
                const std::vector<BoundValue>& known, bool withTrialValues) {
  // The guesses first, so that a window can show them beside a list that is refused.
  for (const Function& function : unit.functions) {
    summary.steps.push_back({.entry = function.entry,
                             .place = function.place,
                             .arguments = bindArguments(function, "", recipe),
                             .takesShared = function.hints.dynamicShared,
                             .launchPlace = function.launch ? function.launch->place : SourcePlace{}});
  }
  summary.constants = bindConstants(unit, {.buffers = recipe.buffers});
  for (std::size_t index = 0; index < unit.functions.size(); ++index)
    summary.steps[index].arguments =
        bindArguments(unit.functions[index], recipe.steps[index].arguments, recipe, known);
  summary.constants = bindConstants(unit, recipe);
  for (std::size_t index = 0; index < unit.functions.size(); ++index) {
    BoundStep& step = summary.steps[index];
    const std::vector<Slot>& slots = unit.functions[index].parameters;
    for (std::size_t place = 0; place < slots.size() && withTrialValues; ++place)
      giveTrialValue(step.arguments[place], slots[place], &unit.functions[index], place);
    for (std::size_t place = 0; place < slots.size(); ++place) {
      if (step.arguments[place].value == unknownValue && isSecondImage(slots[place]) && known.empty())
        throw Error(secondImageQuestion(step.entry, slots[place]));
    }
    requireKnown(step.arguments, step.entry, known.empty() ? "--args" : "--reference-args");
  }
  if (withTrialValues) giveTrialValues(unit, summary.constants);
  requireKnown(summary.constants, summary.steps.front().entry, "--constant");
}

}  // namespace seamscope
