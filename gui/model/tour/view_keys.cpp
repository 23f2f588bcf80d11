#include "gui/model/tour/view_keys.hpp"

#include "core/options/job_text.hpp"
#include "core/support/text.hpp"
#include "gui/model/tour/line_numbers.hpp"
#include "gui/model/tour/tour_file.hpp"

namespace seamscope {
namespace {

using Node = TomlReader::Node;

double numberOf(const Node& node, double lowest, double highest) {
  const std::optional<double> number = parseNumber(TomlReader::textOf(node));
  if (!number || *number < lowest || *number > highest) {
    throw Error(fmt::format("This takes a number from {} to {}, not '{}'.", lowest, highest,
                            TomlReader::textOf(node)));
  }
  return *number;
}

std::pair<const Node&, const Node&> twoOf(const Node& node, std::string_view form) {
  if (!node.is_array() || node.as_array()->size() != 2) throw Error(fmt::format("This takes {}.", form));
  return {node.as_array()->front(), node.as_array()->back()};
}

void readViews(const TomlReader& file, const Node& list, ViewSettings& viewSettings) {
  viewSettings.views.clear();
  file.each([&](const Node& node) {
    const auto index = TomlReader::choiceOf<std::size_t>(node, viewWords);
    if (index == allViews.size()) {
      viewSettings.times = true;
    } else if (std::ranges::count(viewSettings.views, allViews.at(index)) == 0) {
      viewSettings.views.push_back(allViews.at(index));
    }
  })(list);
  if (viewSettings.times != viewSettings.views.empty())
    throw Error("Name at least one view, or 'times' alone.");
  if (viewSettings.times) viewSettings.views = ViewSettings().views;
}

void readSides(const Node& node, Look& look) {
  const std::vector<std::string> words(viewWords.begin(), viewWords.begin() + 3);
  const auto [left, right] = twoOf(node, R"(two views, as in ["result", "input"])");
  look.pair = {TomlReader::choiceOf<View>(left, words), TomlReader::choiceOf<View>(right, words)};
  if (look.pair.first == look.pair.second) throw Error("The two sides are the same.");
  look.flipped = std::ranges::count(allPairs, look.pair) == 0;
  if (look.flipped) std::swap(look.pair.first, look.pair.second);
}

void readRange(const Node& node, Look& look) {
  const auto [low, high] = twoOf(node, "the values of black and white, as in [0, 255]");
  look.range = {numberOf(low, -1e300, 1e300), numberOf(high, -1e300, 1e300)};
  if (look.range->low >= look.range->high) throw Error("Black must be below white.");
}

TomlReader::Read flag(bool& on) {
  return [&on](const Node& node) { on = TomlReader::flagOf(node); };
}

std::string wordOf(View view) {
  return viewWords.at(static_cast<std::size_t>(view));
}

}  // namespace

std::map<std::string, TomlReader::Read> viewKeys(const TomlReader& file, ViewSettings& viewSettings) {
  Look& look = viewSettings.look;
  return {{"views", [&](const Node& node) { readViews(file, node, viewSettings); }},
          {"zoom",
           [&](const Node& node) {
             const Region region = parseRegion(TomlReader::itemsOf(node));
             viewSettings.zoom = QRectF(region.x, region.y, region.width, region.height);
           }},
          {"pin",
           [&](const Node& node) {
             const auto [x, y] = twoOf(node, "a pixel, as in [120, 64]");
             viewSettings.pin = {static_cast<int>(numberOf(x, 0, mostPixels)),
                                 static_cast<int>(numberOf(y, 0, mostPixels))};
           }},
          {"profile",
           [&](const Node& node) {
             viewSettings.profile = true;
             look.profileAlongColumn = TomlReader::choiceOf<bool>(node, {"row", "column"});
           }},
          {"difference",
           [&](const Node& node) {
             look.difference.scale = static_cast<Scale>(
                 1 + TomlReader::choiceOf<int>(node, {scaleWords.begin() + 1, scaleWords.end()}));
           }},
          {"channel",
           [&](const Node& node) {
             look.difference.channel = TomlReader::choiceOf<int>(node, {"r", "g", "b", "a"});
           }},
          {"exposure", [&](const Node& node) { look.exposure = numberOf(node, -mostStops, mostStops); }},
          {"range", [&](const Node& node) { readRange(node, look); }},
          {"wipe",
           [&](const Node& node) {
             look.wipe = true;
             look.wipeAt = numberOf(node, 0, 1);
           }},
          {"sides", [&](const Node& node) { readSides(node, look); }},
          {"grid", flag(look.grid)},
          {"alpha", flag(look.alpha)},
          {"margins", flag(look.margins)},
          {"code", flag(viewSettings.code)},
          {"inspector", flag(viewSettings.inspector)},
          {"risk", flag(viewSettings.risk)},
          {"loop", flag(viewSettings.loop)}};
}

std::map<std::string, TomlReader::Read> newerViewKeys(ViewSettings& viewSettings) {
  return {
      {"lines", [&](const Node& node) { viewSettings.lines = parseLineNumbers(TomlReader::itemsOf(node)); }},
      {"lines_of", [&](const Node& node) { viewSettings.linesOf = TomlReader::textOf(node); }},
      {"history", flag(viewSettings.history)},
      {"memory", flag(viewSettings.memory)},
      {"verdict", flag(viewSettings.verdict)}};
}

std::string viewText(const ViewSettings& viewSettings) {
  const Look& look = viewSettings.look;
  std::vector<std::string> views(viewSettings.views.size());
  std::ranges::transform(viewSettings.views, views.begin(), wordOf);
  std::string lines = keyLine("views", viewSettings.times ? std::vector{viewWords.back()} : views);
  if (viewSettings.zoom) {
    const QRect zoom = viewSettings.zoom->toRect();
    lines += fmt::format("zoom = [{}, {}, {}, {}]\n", std::max(0, zoom.x()), std::max(0, zoom.y()),
                         std::max(1, zoom.width()), std::max(1, zoom.height()));
  }
  if (viewSettings.pin) lines += fmt::format("pin = [{}, {}]\n", viewSettings.pin->x, viewSettings.pin->y);
  if (viewSettings.profile)
    lines += keyLine("profile", std::string(look.profileAlongColumn ? "column" : "row"));
  if (look.difference.scale != Scale::Absolute)
    lines += keyLine("difference", scaleWords.at(static_cast<std::size_t>(look.difference.scale)));
  if (look.difference.channel != allChannels)
    lines += keyLine("channel", std::string("rgba").substr(look.difference.channel, 1));
  if (look.exposure != 0) lines += fmt::format("exposure = {}\n", look.exposure);
  if (look.range) lines += fmt::format("range = [{:#}, {:#}]\n", look.range->low, look.range->high);
  if (look.wipe) lines += fmt::format("wipe = {:.3f}\n", look.wipeAt);
  if (const auto [left, right] = look.sides(); std::pair(left, right) != Look().pair)
    lines += keyLine("sides", std::vector{wordOf(left), wordOf(right)});
  for (const auto& [key, on] : {std::pair{"grid", look.grid},
                                {"alpha", look.alpha},
                                {"margins", look.margins},
                                {"code", viewSettings.code},
                                {"inspector", viewSettings.inspector},
                                {"risk", viewSettings.risk},
                                {"loop", viewSettings.loop},
                                {"history", viewSettings.history},
                                {"memory", viewSettings.memory}}) {
    if (on) lines += fmt::format("{} = true\n", key);
  }
  if (!viewSettings.verdict) lines += "verdict = false\n";
  if (!viewSettings.events) lines += "events = false\n";
  if (!viewSettings.lines.empty() && !viewSettings.code) lines += "code = false\n";
  return lines + keyLine("lines", lineNumbersText(viewSettings.lines)) +
         keyLine("lines_of", viewSettings.linesOf);
}

}  // namespace seamscope
