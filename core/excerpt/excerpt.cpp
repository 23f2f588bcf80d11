#include "core/excerpt/excerpt.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "core/excerpt/indentation.hpp"

namespace seamscope {

namespace {

using Kind = Excerpt::Line::Kind;

/// With the lines that close its brackets. Returns the last.
Excerpt::Line& markStatement(Excerpt& whole, std::size_t first) {
  const std::size_t last = std::min(first + 2, whole.lines.size() - 1);
  std::ptrdiff_t open = 0;
  for (std::size_t index = first;; ++index) {
    Excerpt::Line& line = whole.lines[index];
    line.kind = Kind::Culprit;
    const std::string code = line.text.substr(0, line.text.find("//"));
    open += std::ranges::count(code, '(') - std::ranges::count(code, ')');
    if (open <= 0 || index == last) return line;
  }
}

}  // namespace

Excerpt wholeOf(std::string title, std::string_view text) {
  constexpr std::size_t longestLine = 400;
  Excerpt whole{std::move(title)};
  std::istringstream file{std::string(text)};
  for (std::string line; std::getline(file, line);) {
    line.resize(std::min(line.find_last_not_of(" \t\r") + 1, longestLine));
    for (std::size_t tab = 0; (tab = line.find('\t', tab)) != std::string::npos;)
      line.replace(tab, 1, 4 - tab % 4, ' ');
    whole.lines.push_back({Kind::Context, line, static_cast<int>(whole.lines.size()) + 1});
  }
  return whole;
}

Excerpt narrowed(const Excerpt& whole, int context) {
  const auto isMarked = [](const Excerpt::Line& line) { return line.kind != Kind::Context; };
  const auto count = std::ssize(whole.lines);
  const auto isNear = [&](std::ptrdiff_t index) {
    return index >= 0 && index < count &&
           std::any_of(whole.lines.begin() + std::max<std::ptrdiff_t>(0, index - context),
                       whole.lines.begin() + std::min(count, index + context + 1), isMarked);
  };
  Excerpt part{whole.title};
  bool skipped = false;
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    const Excerpt::Line& line = whole.lines[index];
    // A gap of one line would take as much room as the line.
    if (!isNear(index) && !(isNear(index - 1) && isNear(index + 1))) {
      skipped = !part.lines.empty();
    } else if (!line.text.empty() || isMarked(line)) {
      if (std::exchange(skipped, false)) part.lines.push_back({Kind::Gap});
      part.lines.push_back(line);
    }
  }
  removeSharedIndentation(part);
  return part;
}

std::vector<Excerpt> excerptsOf(const Finding& finding, const ReadSource& read, int context) {
  std::vector<std::string> files;
  for (const auto& [place, access] : finding.places) {
    if (std::ranges::count(files, place.file) == 0) files.push_back(place.file);
  }
  std::vector<Excerpt> excerpts;
  for (const std::string& file : files) {
    Excerpt whole = wholeOf(std::filesystem::path(file).filename(), read(file));
    for (const auto& [place, access] : finding.places) {
      if (place.file != file || place.line < 1 || place.line > std::ssize(whole.lines)) continue;
      Excerpt::Line& line = markStatement(whole, place.line - 1);
      if (access.empty()) continue;
      if (!line.remark.empty()) line.remark += "; ";
      line.remark += access;
    }
    if (Excerpt part = narrowed(whole, context); !part.lines.empty()) excerpts.push_back(std::move(part));
  }
  return excerpts;
}

}  // namespace seamscope
