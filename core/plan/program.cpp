#include "core/plan/program.hpp"

#include <fmt/core.h>

namespace seamscope {
namespace {

std::string listOfErrors(const std::vector<SourceMessage>& messages) {
  std::string text = "The source does not compile.";
  for (const SourceMessage& message : messages) {
    const std::string place = describe(message.place);
    text += fmt::format("\n{}{}error: {}", place, place.empty() ? "" : ": ", message.text);
  }
  return text;
}

}  // namespace

std::string describe(const SourcePlace& place) {
  return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

CompileError::CompileError(std::vector<SourceMessage> errors)
    : Error(listOfErrors(errors)), messages_(std::move(errors)) {}

std::string fileAlias(std::size_t index) {
  return fmt::format("{}{}", fileAliasStem, index);
}

SourcePlace placeIn(const std::vector<std::string>& files, std::string_view alias, int line) {
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (alias.ends_with(fileAlias(index))) return {files[index], line};
  }
  return {};
}

}  // namespace seamscope
