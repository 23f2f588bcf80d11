#include <fmt/format.h>
#include <toml++/toml.h>

#include <functional>
#include "core/command/recipe_file.hpp"

#include <algorithm>
#include "core/job/job_text.hpp"
#include "core/recipe/recipe_text.hpp"
#include "core/support/text.hpp"
#include "core/support/text_file.hpp"

namespace seamscope {
namespace {

namespace fs = std::filesystem;
using Node = toml::node;

class PlacedError : public Error {
 public:
  using Error::Error;
};

/// Numbers and lists are taken where text is, so that `shared = 1024` and `mask = [1, 2, 1]` need no quotes.
std::string textOf(const Node& node) {
  if (node.is_string()) return node.as_string()->get();
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_floating_point()) return fmt::format("{:#}", node.as_floating_point()->get());
  if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
  if (!node.is_array()) throw Error("This takes text, a number or a list.");
  std::vector<std::string> items;
  for (const Node& item : *node.as_array()) items.push_back(textOf(item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

/// The same, without a list's own brackets: `grid = [4, 4]` is `grid = "4, 4"`.
std::string itemsOf(const Node& node) {
  const std::string text = textOf(node);
  return node.is_array() ? text.substr(1, text.size() - 2) : text;
}

template <typename Choice>
Choice choiceOf(const Node& node, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, textOf(node));
  if (found == words.end())
    throw Error(fmt::format("Choose {}, not '{}'.", alternatives(words), textOf(node)));
  return static_cast<Choice>(found - words.begin());
}

class RecipeReader {
 public:
  explicit RecipeReader(fs::path path) : path_(std::move(path)) {}

  Job read(const toml::table& document) {
    const std::optional<int> version = document["version"].value<int>();
    if (!version)
      throw Error(fmt::format("{}: A recipe starts with 'version = {}'.", path_.string(), recipeVersion));
    if (*version != recipeVersion) {
      throw Error(fmt::format("{}: This recipe is of version {}, and this Seamscope reads version {}.",
                              path_.string(), *version, recipeVersion));
    }
    at(document, [&] { readTop(document); });
    if (recipe_.source.empty())
      throw Error(fmt::format("{}: The recipe names no file; add source = \"FILE.cu\".", path_.string()));
    job_.recipe = recipe_;
    return job_;
  }

 private:
  using Read = std::function<void(const Node&)>;

  /// Puts the node's line before the message of what goes wrong.
  void at(const Node& node, const std::function<void()>& work) const {
    try {
      work();
    } catch (const PlacedError&) {
      throw;
    } catch (const Error& error) {
      throw PlacedError(fmt::format("{}:{}: {}", path_.string(), node.source().begin.line, error.what()));
    }
  }

  void forEachKey(const Node& node, const std::function<void(const std::string&, const Node&)>& read) const {
    if (!node.is_table()) throw Error("This takes a table, such as [name] or { key = value }.");
    for (const auto& entry : *node.as_table())
      at(entry.second, [&] { read(std::string(entry.first.str()), entry.second); });
  }

  void readKeys(const Node& node, const std::map<std::string, Read>& readers) const {
    forEachKey(node, [&](const std::string& key, const Node& value) {
      if (readers.contains(key)) return readers.at(key)(value);
      std::vector<std::string> keys;
      keys.reserve(readers.size());
      for (const auto& reader : readers) keys.push_back(reader.first);
      throw Error(fmt::format("There is no key '{}' here; choose {}.", key, alternatives(keys)));
    });
  }

  /// One item alone counts as a list of one.
  Read each(const Read& read) const {
    return [this, read](const Node& node) {
      if (!node.is_array()) return read(node);
      for (const Node& item : *node.as_array()) at(item, [&] { read(item); });
    };
  }

  fs::path pathOf(const Node& node) const {
    if (textOf(node).empty()) throw Error("This is an empty file name.");
    // As the writer sees it, `..` leaves the folder that a link leads to.
    const fs::path joined = path_.parent_path() / textOf(node);
    std::error_code unreadable;
    const fs::path resolved = textOf(node).starts_with("..") ? weakly_canonical(joined, unreadable) : joined;
    return unreadable ? joined : resolved;
  }

  void readTop(const Node& document) {
    bool firstStep = true;
    readKeys(
        document,
        {{"version", [](const Node& /*checked*/) {}},
         {"source", [&](const Node& node) { recipe_.source = pathOf(node); }},
         {"defines", each([&](const Node& node) { recipe_.defines.push_back(parseDefine(textOf(node))); })},
         {"include", each([&](const Node& node) { recipe_.includeFolders.push_back(pathOf(node)); })},
         {"optimize", each([&](const Node& node) { setOptimization(recipe_, textOf(node)); })},
         {"timeout", [&](const Node& node) { recipe_.timeoutSeconds = parseTimeout(textOf(node)); }},
         {"block", [&](const Node& node) { readBlock(node); }},
         {"gray",
          [&](const Node& node) {
            job_.conversion.gray = choiceOf<bool>(node, {"false", "true"});
          }},
         {"as", [&](const Node& node) { job_.conversion.type = parsePixelType(textOf(node)); }},
         {"iterations", [&](const Node& node) { recipe_.iterations = parseIterations(textOf(node)); }},
         {"swap", [&](const Node& node) { readSwaps(node); }},
         {"result", [&](const Node& node) { recipe_.result = textOf(node); }},
         {"compare", [&](const Node& node) { readComparison(node); }},
         {"constants",
          [&](const Node& node) {
            forEachKey(node, [&](const std::string& name, const Node& value) {
              recipe_.constants[name] = textOf(value);
            });
          }},
         {"buffers",
          [&](const Node& node) {
            forEachKey(node, [&](const std::string& name, const Node& value) { readBuffer(name, value); });
          }},
         {"step", each([&](const Node& node) {
            if (!std::exchange(firstStep, false)) recipe_.steps.emplace_back();
            readStep(node, recipe_.steps.back());
          })}});
  }

  void readBlock(const Node& node) {
    std::string text = itemsOf(node);
    std::ranges::replace(text, ',', 'x');
    job_.block = parseBlock(text);
    job_.blockFromKernel = false;
  }

  void readSwaps(const Node& node) {
    const toml::array* list = node.as_array();
    if (list != nullptr && !list->empty() && list->front().is_array())
      return each([this](const Node& pair) { readSwaps(pair); })(node);
    if (list == nullptr || list->size() != 2)
      throw Error(R"(A swap names two buffers, as in ["in", "out"].)");
    recipe_.swaps.emplace_back(textOf(list->front()), textOf(list->back()));
  }

  void readStep(const Node& table, Step& step) const {
    constexpr std::size_t mostSteps = 32;
    if (recipe_.steps.size() > mostSteps)
      throw Error(fmt::format("A recipe has {} steps at most.", mostSteps));
    const auto into = [](std::string& field) {
      return [&field](const Node& node) { field = itemsOf(node); };
    };
    readKeys(table, {{"entry", into(step.entry)},
                     {"args", into(step.arguments)},
                     {"grid", into(step.grid)},
                     {"block", into(step.block)},
                     {"shared", into(step.shared)},
                     {"when", [&](const Node& node) {
                        step.when = choiceOf<Step::When>(node, {"first", "each", "last"});
                      }}});
  }

  void readBuffer(const std::string& name, const Node& table) {
    requireBufferName(name);
    NamedBuffer& buffer = recipe_.buffers[name];
    const Read start = [&](const Node& node) {
      buffer.start = choiceOf<NamedBuffer::Start>(node, {"poison", "zero", "input"});
    };
    if (table.is_string()) return start(table);
    readKeys(table, {{"start", start},
                     {"file", [&](const Node& node) { buffer.file.path = pathOf(node); }},
                     {"size", [&](const Node& node) { buffer.size = itemsOf(node); }}});
    const bool fromFile = !buffer.file.path.empty();
    if (fromFile && table.as_table()->size() > 1) throw Error("A buffer from a file takes no other key.");
    if (buffer.start == NamedBuffer::Start::Input && !buffer.size.empty())
      throw Error("A buffer that starts as the input has the input's size.");
    if (fromFile) buffer.start = NamedBuffer::Start::File;
  }

  void readComparison(const Node& table) {
    Expectation& expected = recipe_.expectation;
    std::vector<std::string> settings;
    readKeys(table, {{"against", [&](const Node& node) { expected.filter = textOf(node); }},
                     {"set", each([&](const Node& node) { settings.push_back(textOf(node)); })},
                     {"reference", [&](const Node& node) { expected.file.path = pathOf(node); }},
                     {"function", [&](const Node& node) { expected.function = textOf(node); }},
                     {"args", [&](const Node& node) { expected.functionArguments = itemsOf(node); }},
                     {"tolerance", [&](const Node& node) { job_.tolerance = parseTolerance(textOf(node)); }},
                     {"ignore_border",
                      [&](const Node& node) { job_.scope.ignoredBorder = parseBorder(textOf(node)); }},
                     {"roi", [&](const Node& node) { job_.scope.roi = parseRegion(itemsOf(node)); }}});
    completeExpectation(expected, settings);
  }

  fs::path path_;
  Job job_{.blockFromKernel = true};
  Recipe recipe_;
};

}  // namespace

Job loadRecipe(const fs::path& path) {
  try {
    return RecipeReader(path).read(toml::parse(readTextFile(path)));
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}.", path.string(), error.source().begin.line, error.description()));
  }
}

}  // namespace seamscope
