#include "gui/model/tour/tour_text.hpp"

#include "core/options/toml_file.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// Turns the places that the parser gives, in lines and characters, into bytes.
class TextPlaces {
 public:
  explicit TextPlaces(std::string_view text) : text_(text) {
    starts_.push_back(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::size_t end = 0; (end = text.find('\n', end)) != std::string_view::npos;)
      starts_.push_back(++end);
  }

  /// Lines count from 1. One past the last starts at the end.
  std::size_t startOf(std::size_t line) const {
    return line <= starts_.size() ? starts_.at(line - 1) : text_.size();
  }

  std::size_t byteAt(const toml::source_position& place) const {
    std::size_t byte = startOf(place.line);
    for (std::size_t column = 1; column < place.column && byte < text_.size(); ++column) {
      ++byte;
      while (byte < text_.size() && (text_[byte] & 0xC0) == 0x80) ++byte;
    }
    return byte;
  }

  bool opensWith(std::size_t line, char sign) const {
    const std::size_t first = text_.find_first_not_of(" \t", startOf(line));
    return first != std::string_view::npos && text_[first] == sign;
  }

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

/// The last line that has a value of the node. Up to there, a line that starts with # may be within a string.
std::size_t lastLineOf(const toml::node& node) {
  const toml::table* table = node.as_table();
  if (table != nullptr && !table->is_inline()) {
    std::size_t last = node.source().begin.line;
    for (const auto& entry : *table) last = std::max(last, lastLineOf(entry.second));
    return last;
  }
  const bool hasHeaders = node.is_array_of_tables() && !node.as_array()->back().as_table()->is_inline();
  return hasHeaders ? lastLineOf(node.as_array()->back()) : node.source().end.line;
}

std::string withValue(std::string text, const toml::node& node, const std::string& value) {
  const TextPlaces places(text);
  const std::size_t start = places.byteAt(node.source().begin);
  return text.replace(start, places.byteAt(node.source().end) - start, value);
}

}  // namespace

TourText::TourText(const std::string& text, std::filesystem::path path)
    : path_(std::move(path)), lineEnd_(text.find("\r\n") != std::string::npos ? "\r\n" : "\n") {
  const toml::table document = TomlReader(path_).parse(text);
  const toml::array* scenes = document["scene"].as_array();
  const auto hasHeader = [](const toml::node& scene) {
    return scene.is_table() && !scene.as_table()->is_inline();
  };
  if (scenes == nullptr || scenes->empty() || !std::all_of(scenes->begin(), scenes->end(), hasHeader))
    throw Error(
        fmt::format("{}: To edit this tour here, start each scene with a line [[scene]].", path_.string()));

  const TextPlaces places(text);
  std::size_t taken = 0;
  for (const auto& entry : document) {
    if (&entry.second != scenes) taken = std::max(taken, lastLineOf(entry.second));
  }
  std::size_t done = 0;
  const auto upTo = [&](std::size_t line) {
    const std::size_t start = std::exchange(done, places.startOf(line));
    return text.substr(start, done - start);
  };
  for (const toml::node& scene : *scenes) {
    const std::size_t header = scene.source().begin.line;
    std::size_t first = header;
    while (first > taken + 1 && places.opensWith(first - 1, '#')) --first;
    (scenes_.empty() ? head_ : scenes_.back().body) = upTo(first);
    scenes_.push_back({upTo(header)});
    taken = lastLineOf(scene);
  }
  scenes_.back().body = text.substr(done) + (text.ends_with('\n') ? "" : lineEnd_);
}

std::string TourText::text() const {
  std::string whole = head_;
  for (const Scene& scene : scenes_) whole += scene.comments + scene.body;
  return whole;
}

void TourText::setKey(int index, const std::string& key, const std::string& value) {
  std::string& body = scenes_.at(index).body;
  const toml::table document = TomlReader(path_).parse(body);
  const toml::table& scene = *document["scene"][0].as_table();
  const TextPlaces places(body);
  if (const toml::node* node = scene.get(key)) {
    if (!value.empty()) return void(body = withValue(body, *node, value));
    const std::size_t start = places.startOf(node->source().begin.line);
    body.erase(start, places.startOf(node->source().end.line + 1) - start);
  } else if (!value.empty()) {
    // It goes after the scene's own keys, and before a table such as [scene.kernel].
    std::size_t last = 1;
    for (const auto& entry : scene) {
      if (!places.opensWith(entry.first.source().begin.line, '['))
        last = std::max(last, lastLineOf(entry.second));
    }
    body.insert(places.startOf(last + 1), fmt::format("{} = {}{}", key, value, lineEnd_));
  }
}

void TourText::insert(int index, const std::string& scene) {
  scenes_.insert(scenes_.begin() + index, {"", withOwnLineEnds(scene)});
  separateScenes();
}

void TourText::replace(int index, const std::string& scene) {
  scenes_.at(index).body = withOwnLineEnds(scene);
  separateScenes();
}

void TourText::remove(int index) {
  if (scenes_.size() == 1) throw Error("A tour needs at least one scene.");
  scenes_.erase(scenes_.begin() + index);
  separateScenes();
}

void TourText::move(int from, int to) {
  const Scene moved = scenes_.at(from);
  scenes_.erase(scenes_.begin() + from);
  scenes_.insert(scenes_.begin() + to, moved);
  separateScenes();
}

std::string TourText::withOwnLineEnds(const std::string& lines) const {
  std::string made;
  for (const char letter : lines) {
    if (letter != '\r') made += letter == '\n' ? lineEnd_ : std::string(1, letter);
  }
  return made;
}

void TourText::separateScenes() {
  for (Scene& scene : scenes_) {
    scene.body.erase(scene.body.find_last_not_of(" \t\r\n") + 1);
    scene.body += &scene == &scenes_.back() ? lineEnd_ : lineEnd_ + lineEnd_;
  }
}

std::string withVersion(const std::string& text, int version, const std::filesystem::path& path) {
  const toml::table document = TomlReader(path).parse(text);
  const toml::node* stated = document.get("version");
  return stated != nullptr ? withValue(text, *stated, std::to_string(version)) : text;
}

}  // namespace seamscope
