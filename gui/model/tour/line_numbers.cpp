#include "gui/model/tour/line_numbers.hpp"

#include <fmt/format.h>
#include <QRegularExpression>

#include "gui/model/qt_types.hpp"

namespace seamscope {

std::set<int> parseLineNumbers(std::string_view text) {
  // A word processor makes a dash of the hyphen.
  static const QRegularExpression dash(R"(\s*[-–—]\s*)");
  static const QRegularExpression separator(R"([\s,;]+)");
  static const QRegularExpression range(R"(^([1-9][0-9]{0,6})(?:-([1-9][0-9]{0,6}))?$)");
  std::set<int> lines;
  for (const QString& part : toQString(text).replace(dash, "-").split(separator, Qt::SkipEmptyParts)) {
    const QRegularExpressionMatch match = range.match(part);
    const int first = match.captured(1).toInt();
    const int last = match.hasCaptured(2) ? match.captured(2).toInt() : first;
    if (!match.hasMatch() || last < first)
      throw Error(
          fmt::format("Lines are numbers and ranges, as in \"4, 12-16\"; not '{}'.", part.toStdString()));
    for (int line = first; line <= last; ++line) {
      lines.insert(line);
      if (std::ssize(lines) > mostChosenLines)
        throw Error(fmt::format("A slide has room for {} lines of code.", mostChosenLines));
    }
  }
  return lines;
}

std::string lineNumbersText(const std::set<int>& lines) {
  std::string text;
  for (const int line : lines) {
    if (!lines.contains(line - 1)) {
      text += (text.empty() ? "" : ", ") + std::to_string(line);
    } else if (!lines.contains(line + 1)) {
      text += '-' + std::to_string(line);
    }
  }
  return text;
}

}  // namespace seamscope
