#include "core/capture/names.hpp"

#include <algorithm>
#include <array>
#include <boost/core/demangle.hpp>

#include "core/support/text.hpp"

namespace seamscope {

std::string demangled(const std::string& symbol) {
  std::string name = symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol;
  for (std::size_t place = 0; (place = name.find("[abi:")) != std::string::npos;)
    name.erase(place, name.find(']', place) + 1 - place);
  // The last is how numba spells Python's <locals>.
  for (const std::string_view scope : {"(anonymous namespace)::", "__main__::", "_3clocals_3e::"}) {
    for (std::size_t place = 0; (place = name.find(scope)) != std::string::npos;)
      name.erase(place, scope.size());
  }
  return name;
}

std::string kernelName(const std::string& symbol) {
  std::string name = demangled(symbol);
  if (name.starts_with("void ")) name.erase(0, 5);
  for (std::size_t end = 0, depth = 0; end < name.size(); ++end) {
    depth += name[end] == '<' ? 1 : name[end] == '>' ? -1 : 0;
    if (name[end] == '(' && depth == 0) name.resize(end);
  }
  // A library's templates run to several lines.
  constexpr std::size_t longest = 100;
  if (const std::size_t open = name.find('<'); name.size() > longest && open != std::string::npos) {
    const std::size_t scope = name.rfind("::", open);
    const std::size_t start = scope == std::string::npos ? 0 : scope + 2;
    name = name.substr(start, open - start) + "<…>";
  }
  return name;
}

std::vector<std::string> parametersIn(std::string_view head) {
  std::vector<std::string> parameters;
  std::size_t end = head.rfind(')');
  for (std::size_t index = end, depth = 0; end != std::string_view::npos && index-- > 0;) {
    const char letter = head[index];
    if (depth == 0 && (letter == ',' || letter == '(')) {
      const std::string_view text = trimmed(head.substr(index + 1, end - index - 1));
      if (!text.empty()) parameters.emplace(parameters.begin(), text);
      end = letter == ',' ? index : std::string_view::npos;
    }
    depth += letter == ')' || letter == '>' ? 1 : letter == '(' || letter == '<' ? -1 : 0;
  }
  return parameters;
}

bool isLibraryFile(std::string_view path) {
  constexpr std::array folders{
      "/usr/include/",   "/usr/lib/",       "/usr/local/cuda", "/opt/cuda/",
      "/site-packages/", "/dist-packages/", "/bin/../",        "/targets/x86_64-linux/"};
  return std::ranges::any_of(
      folders, [&](std::string_view folder) { return path.find(folder) != std::string_view::npos; });
}

}  // namespace seamscope
