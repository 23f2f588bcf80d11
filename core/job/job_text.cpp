#include "core/job/job_text.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/filters/filter.hpp"
#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::optional<std::uint64_t> wholeNumber(std::string_view text, std::uint64_t lowest, std::uint64_t highest) {
  text = trimmed(text);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < lowest || value > highest)
    return {};
  return value;
}

}  // namespace

BlockSize parseBlock(std::string_view text) {
  std::string_view across = text;
  std::string_view down = "1";
  for (const std::string_view times : {"x", "X", "×"}) {
    if (const std::size_t place = text.find(times); place != std::string_view::npos) {
      across = text.substr(0, place);
      down = text.substr(place + times.size());
    }
  }
  const auto width = wholeNumber(across, 1, longestBlockSide);
  const auto height = wholeNumber(down, 1, longestBlockSide);
  if (!width || !height) {
    throw Error(fmt::format("A block is WIDTHxHEIGHT in threads, each from 1 to {}, such as 16x16; not '{}'.",
                            grouped(longestBlockSide), text));
  }
  return {static_cast<int>(*width), static_cast<int>(*height)};
}

std::string blockText(BlockSize block) {
  return fmt::format("{}x{}", block.width, block.height);
}

std::string parseDevice(std::string_view text) {
  if (text == "auto" || text == "emulator") return std::string(text);
  if (text == "cuda") return "cuda:0";
  if (constexpr std::string_view prefix = "cuda:"; text.starts_with(prefix)) {
    if (const auto ordinal = wholeNumber(text.substr(prefix.size()), 0, 9999))
      return fmt::format("cuda:{}", *ordinal);
  }
  throw Error(fmt::format("The device must be auto, cuda, cuda:N or emulator, not '{}'.", text));
}

PixelType parsePixelType(std::string_view text) {
  for (const PixelType type : conversionTypes) {
    if (text == nameOf(type)) return type;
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
  const auto seed = wholeNumber(text, 0, UINT64_MAX);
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

}  // namespace seamscope
