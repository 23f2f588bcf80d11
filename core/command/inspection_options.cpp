#include "core/command/inspection_options.hpp"

#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::array<int, 3> parsePixel(std::string_view text) {
  std::array<int, 3> place{};
  const auto count = static_cast<std::size_t>(std::ranges::count(text, ',')) + 1;
  std::string_view rest = text;
  for (std::size_t axis = 0; axis < count;
       ++axis, rest.remove_prefix(std::min(rest.find(',') + 1, rest.size()))) {
    const std::optional<std::uint64_t> number =
        parseWholeNumber(rest.substr(0, rest.find(',')), 0, INT32_MAX);
    if (!number || count < 2 || count > place.size())
      throw Error(
          fmt::format("--explain takes a pixel as X,Y, or X,Y,Z in a volume, as in 31,20; not '{}'.", text));
    place.at(axis) = static_cast<int>(*number);
  }
  return place;
}

}  // namespace

void addExplainOption(CLI::App& app, CommandLine& line) {
  addText(app, "--explain", "X,Y[,Z]", "Add this pixel's history: what wrote it, and what that read",
          [&line](const std::string& text) { line.explained = parsePixel(text); });
}

void addMemoryOption(CLI::App& app, CommandLine& line) {
  app.add_flag("--memory", line.countsMemory,
               "Add the cost of each line's memory accesses: sectors, bank conflicts and idle lanes");
}

}  // namespace seamscope
