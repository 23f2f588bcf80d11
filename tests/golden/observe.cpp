#include "tests/golden/observe.hpp"

#include <map>
#include <regex>
#include <set>

#include "tests/golden/picture.hpp"
#include "tests/golden/report_page.hpp"
#include "tests/golden/text.hpp"
#include "tests/golden/workspace.hpp"

namespace seamscope::test {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Leaves only the type of each time and sentence, and moves the sentences to their own level.
void separate(Json& value, const Json::json_pointer& field, std::vector<Sentence>& sentences) {
  const std::string& key = field.back();
  if (value.is_number() && isOneOf(key, {"milliseconds", "low", "high"})) {
    value = "<time>";
  } else if (value.is_string() && isOneOf(key, {"message", "fix", "summary", "against"})) {
    sentences.push_back({field.to_string(), value});
    value = "<text>";
  } else if (value.is_array() && isOneOf(key, {"notes", "consequences"})) {
    for (const Json& sentence : value) sentences.push_back({field.to_string(), sentence});
    value = "<texts>";
  } else if (value.is_structured()) {
    for (const auto& item : value.items()) separate(item.value(), field / item.key(), sentences);
  }
}

Json byName(const Json& list) {
  Json named = Json::object();
  for (const Json& item : list) named[item.at("name").get<std::string>()] = item;
  return named;
}

Json documentOf(const std::string& output) {
  Json document = Json::parse(output, nullptr, false);
  if (document.is_discarded()) return output;
  if (!document.contains("filters")) return document;
  // So that `list` may gain filters, variants and parameters.
  for (Json& filter : document["filters"]) {
    for (const char* key : {"variants", "parameters"}) filter[key] = byName(filter.at(key));
  }
  document["filters"] = byName(document["filters"]);
  return document;
}

/// Columns are known by position and name, so new ones may follow the last.
Json columnsOf(const std::string& csv) {
  Json columns = Json::object();
  std::vector<std::string> names;
  for (const std::string& line : piecesOf(csv)) {
    const std::vector<std::string> cells = piecesOf(line + ',', ',');
    if (names.empty()) names = cells;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const bool isTime = names.at(index).starts_with("milliseconds") && std::atof(cells[index].c_str()) > 0;
      columns[std::to_string(index + 1)].push_back(isTime ? "<time>" : cells[index]);
    }
  }
  return columns;
}

/// The first group of the pattern in each line that has it.
std::vector<std::string> matchesIn(const std::string& text, const char* pattern) {
  const std::regex wanted(pattern);
  std::vector<std::string> found;
  for (const std::string& line : piecesOf(text)) {
    if (std::smatch match; std::regex_search(line, match, wanted)) found.push_back(match[1]);
  }
  return found;
}

std::string withoutTimes(const std::string& text) {
  const std::regex time(R"([0-9][0-9.,]* (µs|ms|s)\b( +±[0-9.]+%)?)");
  // A table's columns are as wide as its times.
  const bool isTable = text.find("Emulator time") != std::string::npos;
  // The release had no counts of memory accesses, and they depend on the version of g++.
  const std::regex counts("\n(.+\\.\n\n)?  Block +Sectors.*\n(  .+\n)*");
  const std::string masked = std::regex_replace(std::regex_replace(text, counts, ""), time, "<time>");
  return isTable ? std::regex_replace(masked, std::regex("  +"), "  ") : masked;
}

std::string checksumOf(const Picture& picture) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const unsigned char byte : bytesOf(picture)) hash = (hash ^ byte) * 0x100000001b3;
  return fmt::format("{}x{}x{} {:016x}", picture.width, picture.height, picture.channels, hash);
}

std::set<std::string> filesIn(const Workspace& folder) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(folder.path()))
    names.insert(file.path().filename());
  return names;
}

void observePage(const Workspace& folder, const std::string& output, Observation& seen) {
  const std::string command = commandInPage(readFile(folder / "page.html"));
  std::vector<std::string> lines = linesOfCommand(command);
  for (const std::string& line : lines) seen.sentences.push_back({"", line});
  // The order of the options means nothing to a program, so only the sentences hold it.
  const std::vector<std::string> options = piecesOf(replaced(lines.back(), " -", "\n-"));
  lines.pop_back();
  seen.promised["recipe"] = lines;
  seen.promised["command"] = std::multiset(options.begin(), options.end());

  Json first = documentOf(output);
  Json again = documentOf(folder.run(command + " --json").output);
  std::vector<Sentence> unused;
  for (Json* document : {&first, &again}) separate(*document, Json::json_pointer("/json"), unused);
  seen.promised["reproduces"] = first == again;
  seen.promised["json"] = first;
}

void observeOutput(const std::string& form, const Workspace& folder, const std::string& output,
                   Observation& seen) {
  if (form == "json") {
    separate(seen.promised["json"] = documentOf(output), Json::json_pointer("/json"), seen.sentences);
  } else if (form == "csv") {
    seen.promised["columns"] = columnsOf(output);
  } else if (form == "text") {
    seen.promised["prints"] = !output.empty();
    for (const std::string& line : piecesOf(withoutTimes(output))) seen.sentences.push_back({"", line});
  } else if (form == "page") {
    observePage(folder, output, seen);
  } else if (form == "flags") {
    for (const std::string& flag : matchesIn(output, R"(^ {1,12}(?:-\w, *)?(--?[A-Za-z][\w-]*))"))
      seen.promised["flags"][flag] = true;
  } else if (form == "captions") {
    seen.promised["captions"] =
        matchesIn(withoutTimes(folder.run("pdftotext -raw slides.pdf -").output), R"((Scene \w+:.*))");
  } else if (form != "status") {
    throw std::invalid_argument("commands.txt has an unknown form: " + form);
  }
}

}  // namespace

Observation observe(const GoldenCommand& command) {
  const Workspace folder;
  writeFile(folder / "given.toml", command.toml);
  const std::set<std::string> before = filesIn(folder);
  std::map<std::string, std::string> optionsOf{{"json", "--json"},
                                               {"csv", "--csv"},
                                               {"page", "--json --report page.html"},
                                               {"flags", "--help"},
                                               {"captions", "--slides slides.pdf"}};
  const ProgramResult result =
      folder.run(fmt::format("seamscope {} {}", command.arguments, optionsOf[command.form]));
  const auto relative = [&](const std::string& text) {
    return replaced(text, canonical(folder.path()).string() + '/', "");
  };

  Observation seen;
  seen.promised["status"] = result.status;
  for (const std::string& name : filesIn(folder)) {
    if (!before.contains(name))
      seen.promised["files"][name] = name == "out.npy" ? checksumOf(readNpy(folder / name)) : "written";
  }
  if (command.form == "text") {
    seen.promised["places"] =
        matchesIn(relative(result.output + result.errors), R"(([\w/.-]+\.(?:cuh?|toml):\d+):)");
  }
  observeOutput(command.form, folder, relative(result.output), seen);
  if (command.form == "status") return seen;
  for (const std::string& line : piecesOf(relative(result.errors))) {
    // Qt and the graphics driver have things of their own to say, which differ between machines.
    if (command.opensWindow && !std::regex_search(line, std::regex("^seamscope: .*([Ss]cene|toml)")))
      continue;
    seen.sentences.push_back({"", "stderr: " + line});
  }
  return seen;
}

}  // namespace seamscope::test
