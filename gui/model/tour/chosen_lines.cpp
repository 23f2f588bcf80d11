#include "gui/model/tour/chosen_lines.hpp"

#include <algorithm>

#include "core/excerpt/indentation.hpp"
#include "core/excerpt/text_diff.hpp"

namespace seamscope {
namespace {

using ChosenKind = Excerpt::Line::Kind;

/// Keeps the lines that are `wanted`, less the indentation that they share, with a gap where code is left
/// out.
Excerpt onlyWanted(const Excerpt& whole, const std::vector<bool>& wanted) {
  Excerpt part{whole.title};
  bool skipped = false;
  for (std::size_t index = 0; index < whole.lines.size(); ++index) {
    const Excerpt::Line& line = whole.lines[index];
    if (!wanted[index]) {
      skipped |= !part.lines.empty() && !line.text.empty();
      continue;
    }
    if (std::exchange(skipped, false)) part.lines.push_back({ChosenKind::Gap});
    part.lines.push_back(line);
  }
  removeSharedIndentation(part);
  return part;
}

std::vector<std::string> textsOf(const Excerpt& whole) {
  constexpr std::size_t mostCompared = 4000;
  std::vector<std::string> texts(std::min(whole.lines.size(), mostCompared));
  for (std::size_t index = 0; index < texts.size(); ++index) texts[index] = whole.lines[index].text;
  return texts;
}

}  // namespace

Excerpt linesWith(Excerpt whole, const std::set<int>& numbers, const Finding& finding,
                  const std::string& file) {
  // The first two places are one example, such as the two sides of a race. More remarks would hide the code.
  int remarks = 2;
  for (const auto& [place, access] : finding.places) {
    if (place.file != file || !numbers.contains(place.line) || place.line > std::ssize(whole.lines)) continue;
    if (remarks-- <= 0) break;
    Excerpt::Line& line = whole.lines[place.line - 1];
    line.kind = ChosenKind::Culprit;
    line.remark += (line.remark.empty() || access.empty() ? "" : "; ") + access;
  }
  std::vector<bool> wanted;
  wanted.reserve(whole.lines.size());
  for (const Excerpt::Line& line : whole.lines) wanted.push_back(numbers.contains(line.number));
  return onlyWanted(whole, wanted);
}

Excerpt changesTo(const Excerpt& whole, const std::set<int>& numbers, const Excerpt& fixed) {
  Excerpt both{whole.title + " → " + fixed.title};
  std::vector<bool> wanted;
  int number = 0;
  // New lines are shown if a line that they replace is chosen, or else the line above them.
  bool wantsNew = false;
  for (const DiffLine& line : diffOf(textsOf(whole), textsOf(fixed))) {
    const bool added = line.kind == DiffLine::Kind::Added;
    const bool removed = line.kind == DiffLine::Kind::Removed;
    const bool chosen = added ? wantsNew : numbers.contains(++number);
    const bool goesOn = removed && !both.lines.empty() && both.lines.back().kind == ChosenKind::Removed;
    wantsNew = chosen || (goesOn && wantsNew);
    wanted.push_back(chosen);
    both.lines.push_back({added     ? ChosenKind::Added
                          : removed ? ChosenKind::Removed
                                    : ChosenKind::Context,
                          line.text});
    for (const DiffLine::Span& span : line.changes)
      both.lines.back().changes.emplace_back(span.start, span.length);
  }
  return onlyWanted(both, wanted);
}

}  // namespace seamscope
