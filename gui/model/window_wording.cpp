#include "gui/model/window_wording.hpp"

#include <QRegularExpression>
#include <vector>

#include "gui/model/qt_types.hpp"

namespace seamscope {
namespace {

/// In order: a later pattern takes what the earlier ones have left of its option.
const std::vector<std::pair<QRegularExpression, QString>>& rewordings() {
  using Pattern = QRegularExpression;
  static const std::vector<std::pair<Pattern, QString>> all{
      {Pattern(R"(give --args '([\w.:]+)=([^']*)')"), R"(type \2 in the field "\1")"},
      {Pattern(R"((?:as in|with) --(?:args|constant|reference-args) '([\w.:]+)=([^']*)')"),
       R"(as \2, in the field "\1")"},
      {Pattern(R"(--(?:args|constant|reference-args) gives)"), "the side panel's fields give"},
      {Pattern(R"(pass it as zeroed in --args)"), "type zeroed in its field"},
      {Pattern(R"(--input(?: \w+=FILE)?)"), "Kernel → Add an Input File"},
      {Pattern(R"(: --block (\S+) --grid '([^']*)')"), R"( has blocks of \1, in a grid of \2)"},
      {Pattern(R"((?:with|as in) --block(?: \d+x\d+)?)"), "under Block Size"},
      {Pattern(R"(as in --entry '([^']*)')"), R"(as in \1, in the kernel's field)"},
      {Pattern(R"(with --entry)"), "in the side panel"},
      {Pattern(R"(--entry chooses)"), "The side panel chooses"},
      {Pattern(R"(--result chooses)"), R"(A recipe's "result" chooses)"},
      {Pattern(R"(--shared gives)"), R"(the field "shared" gives)"},
      {Pattern(R"(raise --timeout)"), "raise the timeout"},
      {Pattern(R"(=VALUE -D )"), "=VALUE "},
      {Pattern(R"(as in -D (\w+=VALUE(?: \w+=VALUE)*))"), R"(as \1, in the field "defines")"},
      {Pattern(R"(so -D (\w+) was taken)"), R"(so \1 was defined)"},
      {Pattern(R"(-I adds a folder, and -D a macro)"),
       R"(The field "include" adds a folder, and "defines" a macro)"},
      {Pattern(R"(use --ignore-border (\d+))"), R"(ignore a border of \1 in the inspector)"},
      {Pattern(R"(--again\b)"), "File → Add a Second Run"},
      {Pattern(R"(--gray compares)"), "Ticking Grey compares"},
      {Pattern(R"(--axes (\w+))"), R"(File → Read the Axes As → \1)"},
      {Pattern(R"('seamscope check --kernel')"), "Kernel → Open a Kernel"},
      // A whole program's options are typed in the window too.
      {Pattern(R"((--budget|--ignore|--timeout|-I) (raises|accepts|allows|waits|adds)\b)"),
       R"(\1 among the options of File → Run a Program \2)"},
      {Pattern(R"(--count decide\b)"), "--count, among the options of File → Run a Program, decide"}};
  return all;
}

}  // namespace

QString inWindowWording(QString message) {
  for (const auto& [pattern, words] : rewordings()) message.replace(pattern, words);
  return message;
}

QString inWindowWording(std::string_view message) {
  return inWindowWording(toQString(message));
}

}  // namespace seamscope
