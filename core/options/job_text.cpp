#include "core/options/job_text.hpp"

#include <fmt/core.h>

#include "core/check/sweep.hpp"
#include "core/files/type_names.hpp"
#include "core/filters/filter.hpp"
#include "core/plan/device.hpp"
#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    parts.push_back(trimmed(text.substr(0, end)));
  }
  return parts;
}

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t place = 0; (place = text.find(from, place)) != std::string::npos; place += to.size())
    text.replace(place, from.size(), to);
  return text;
}

/// In lower case, and with x for ×.
std::string plainBlockText(std::string_view text) {
  return replacedAll(lowercased(text), "×", "x");
}

/// What is within "dim3(16, 16)", "(16, 16)", "{16, 16}" or "[16, 16]".
std::string_view withoutBrackets(std::string_view text) {
  const std::string_view rest = text.starts_with("dim3") ? trimmed(text.substr(4)) : text;
  for (const std::string_view pair : {"()", "{}", "[]"}) {
    if (!rest.starts_with(pair[0]) || !rest.ends_with(pair[1])) continue;
    const std::string_view inner = trimmed(rest.substr(1, rest.size() - 2));
    return inner.ends_with(',') ? inner.substr(0, inner.size() - 1) : inner;  // as in Python's (256,)
  }
  return text;
}

/// A comma, a semicolon or a space separates two blocks, unless it is within parentheses or beside an x.
std::vector<std::string> blockItems(std::string_view text) {
  const auto isSpace = [](char letter) {
    return std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
  };
  std::vector<std::string> items(1);
  bool inParentheses = false;
  bool afterSpace = false;
  for (const char letter : plainBlockText(text)) {
    const bool separates = !inParentheses && (letter == ',' || letter == ';');
    if (!inParentheses && isSpace(letter)) {
      afterSpace = true;
      continue;
    }
    const bool joins = letter == 'x' || items.back().ends_with('x') || items.back() == "dim3";
    if ((separates || (afterSpace && !joins)) && !items.back().empty()) items.emplace_back();
    if (!separates) items.back() += letter;
    if (letter == '(' || letter == ')') inParentheses = letter == '(';
    afterSpace = false;
  }
  if (items.back().empty()) items.pop_back();
  return items;
}

}  // namespace

BlockSize parseBlock(std::string_view text) {
  const std::string plain = plainBlockText(trimmed(text));
  const std::string_view inner = withoutBrackets(plain);
  const std::vector<std::string_view> sides =
      split(inner, inner.find(',') == std::string_view::npos ? "x" : ",");
  const auto side = [&](std::size_t axis, std::uint64_t longest) {
    return parseWholeNumber(axis < sides.size() ? sides[axis] : "1", 1, longest);
  };
  const auto width = side(0, longestBlockSide);
  const auto height = side(1, longestBlockSide);
  const auto depth = side(2, longestBlockSide);
  if (!width || !height || !depth || sides.size() > 3) {
    throw Error(
        fmt::format("A block is WIDTHxHEIGHT in threads, each from 1 to {}, such as 16x16, or 8x8x4 for a "
                    "volume; not '{}'.",
                    grouped(longestBlockSide), text));
  }
  return {static_cast<int>(*width), static_cast<int>(*height), static_cast<int>(*depth)};
}

std::vector<BlockSize> parseBlocks(std::string_view text) {
  std::vector<BlockSize> blocks;
  for (const std::string& item : blockItems(text)) {
    for (const BlockSize block : item == "all" ? powerOfTwoBlocks() : std::vector{parseBlock(item)}) {
      if (std::ranges::count(blocks, block) == 0) blocks.push_back(block);
    }
    if (blocks.size() > mostSweepBlocks)
      throw Error(fmt::format("A sweep takes at most {} block sizes.", mostSweepBlocks));
  }
  if (blocks.empty()) throw Error("Name at least one block size, as in 8x8,16x16.");
  return blocks;
}

std::vector<std::string> notesOnBlocks(std::string_view text) {
  constexpr std::uint64_t mostThreadsInBlock = LaunchLimits().threads;
  const std::vector<std::string> items = blockItems(text);
  for (std::size_t index = 1; index < items.size(); ++index) {
    const auto width = parseWholeNumber(items[index - 1], 1, mostThreadsInBlock);
    const auto height = parseWholeNumber(items[index], 1, mostThreadsInBlock);
    if (!width || !height || *width * *height > mostThreadsInBlock) continue;
    return {fmt::format(
        "In --blocks a comma separates blocks, so {0},{1} is {0}x1 and {1}x1. For one block of {0} "
        "by {1}, write {0}x{1}.",
        *width, *height)};
  }
  return {};
}

Region parseRegion(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ",");
  std::vector<int> numbers;
  for (const std::string_view part : parts) {
    if (const auto number = parseWholeNumber(part, numbers.size() < 2 ? 0 : 1, mostPixels - 1))
      numbers.push_back(static_cast<int>(*number));
  }
  if (parts.size() != 4 || numbers.size() != 4) {
    throw Error(fmt::format("A region is X,Y,WIDTH,HEIGHT in pixels, such as 0,0,64,32; not '{}'.", text));
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

int parseBorder(std::string_view text) {
  const auto border = parseWholeNumber(text, 0, mostPixels);
  if (!border)
    throw Error(fmt::format("The border must be a whole number of pixels from 0 up, not '{}'.", text));
  return static_cast<int>(*border);
}

int parseRuns(std::string_view text) {
  const auto runs = parseWholeNumber(text, 1, mostRuns);
  if (!runs)
    throw Error(
        fmt::format("The runs must be a whole number from 1 to {}, not '{}'.", grouped(mostRuns), text));
  return static_cast<int>(*runs);
}

double parseNoise(std::string_view text) {
  const std::optional<double> percent = parseNumber(trimmed(text));
  if (!percent || *percent < 0 || *percent > 100)
    throw Error(fmt::format("The noise is in percent of full scale, from 0 to 100; not '{}'.", text));
  return *percent;
}

PixelType parsePixelType(std::string_view text) {
  for (const PixelType type : conversionTypes) {
    if (shortTypeName(text) == nameOf(type)) return type;
  }
  throw Error(fmt::format("The pixel type must be u8, u16, i32 or f32, not '{}'.", text));
}

double parseTolerance(std::string_view text) {
  const std::optional<double> value = parseNumber(trimmed(text));
  if (!value || *value < 0)
    throw Error(fmt::format("The tolerance must be a number from 0 up, not '{}'.", text));
  return *value;
}

std::uint64_t parseSeed(std::string_view text) {
  const auto seed = parseWholeNumber(text, 0, UINT64_MAX);
  if (!seed) throw Error(fmt::format("The seed must be a whole number from 0 up, not '{}'.", text));
  return *seed;
}

Parameters parseSettings(std::string_view filter, const std::vector<std::string>& settings) {
  Parameters parameters;
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
      throw Error(fmt::format("A setting is NAME=VALUE, not '{}'.", setting));
    const Parameter& parameter = findFilter(filter).parameter(trimmed(setting.substr(0, equals)));
    parameters[parameter.name] = parameter.parse(trimmed(setting.substr(equals + 1)));
  }
  return parameters;
}

std::vector<std::string> settingsOf(std::string_view filter, const Parameters& parameters) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : parameters)
    settings.push_back(fmt::format("{}={}", name, findFilter(filter).parameter(name).format(value)));
  return settings;
}

int parseIterations(std::string_view text) {
  const auto count = parseWholeNumber(text, 1, mostIterations);
  if (!count)
    throw Error(fmt::format("'{}' is no number of iterations; give 1 to {}.", text, grouped(mostIterations)));
  return static_cast<int>(*count);
}

void requireOneReference(const Expectation& expectation) {
  const std::array named{!expectation.filter.empty(), !expectation.file.path.empty(),
                         !expectation.function.empty()};
  if (std::ranges::count(named, true) > 1)
    throw Error("A kernel is compared with a filter, a file or a function: name only one.");
  if (expectation.function.empty() && !expectation.functionArguments.empty())
    throw Error("There are arguments for a reference function, but none is named.");
  if (expectation.filter.empty()) return;
  const Filter& filter = findFilter(expectation.filter);
  filter.complete(filter.defaultVariant(), expectation.filterParameters);
}

}  // namespace seamscope
