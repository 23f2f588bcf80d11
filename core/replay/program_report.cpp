#include "core/replay/program_report.hpp"

#include <fmt/format.h>

#include "core/capture/descriptions.hpp"
#include "core/capture/loops.hpp"
#include "core/history/history_text.hpp"
#include "core/memory/cost_text.hpp"
#include "core/options/command_text.hpp"
#include "core/report/json_parts.hpp"
#include "core/report/json_report.hpp"
#include "core/report/text_report.hpp"
#include "core/workload/compared_files.hpp"

namespace seamscope {
namespace {

using Kind = ProgramEvent::Kind;

std::string workOf(const Capture& capture) {
  const auto launches =
      static_cast<std::uint64_t>(std::ranges::count(capture.events, Kind::Launch, &ProgramEvent::kind));
  const auto copies =
      static_cast<std::uint64_t>(std::ranges::count_if(capture.events, &ProgramEvent::isCopy));
  const auto traced =
      static_cast<std::uint64_t>(std::ranges::count_if(capture.events, [](const ProgramEvent& event) {
        return event.kind == Kind::Launch && event.isTraced();
      }));
  return fmt::format("{}{} {} and {} {}", traced < launches ? grouped(traced) + " of " : "",
                     grouped(launches), launches == 1 ? "launch" : "launches", grouped(copies),
                     copies == 1 ? "copy" : "copies");
}

std::string eventLines(const Capture& capture) {
  std::vector<std::array<std::string, 4>> table;
  for (const EventRow& row : foldLoops(capture)) {
    if (row.period > 0)
      table.push_back({"", fmt::format("{} times, up to event {}:", grouped(row.iterations), row.last())});
    for (std::size_t index = row.first; index < row.first + std::max<std::size_t>(row.period, 1); ++index) {
      const ProgramEvent& event = capture.events[index];
      // A framework's kernels in a row take one line.
      if (event.coverage == ProgramEvent::Coverage::Library) {
        if (!table.empty() && table.back()[1].ends_with("library kernels")) continue;
        table.push_back({std::to_string(index), std::string(row.period > 0 ? "  " : "") + "library kernels",
                         event.places.empty() ? "" : shortPlace(event.place()), "not checked"});
        continue;
      }
      const std::string size = event.failure ? event.failure->code : sizeOf(event, capture);
      table.push_back(
          {std::to_string(index), (row.period > 0 ? "  " : "") + titleOf(event, capture),
           event.places.empty() ? "" : shortPlace(event.place()),
           size + (event.stream == 0 ? "" : (size.empty() ? "" : ", ") + streamName(event.stream))});
    }
  }
  std::array<std::size_t, 3> widths{};
  for (const auto& cells : table) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], cells[column].size());
  }
  std::string text = "\n";
  for (const auto& [number, title, place, size] : table) {
    text += fmt::format("  {:>{}}  {:<{}}  {:<{}}  {}", number, widths[0], title, widths[1], place, widths[2],
                        size);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

Json toJson(const ProgramEvent& event, std::size_t index, const Capture& capture) {
  Json reads = Json::array();
  Json writes = Json::array();
  for (const BufferUse& use : event.uses) {
    const std::string& name = capture.buffers[use.buffer].name;
    if (!use.read.empty()) reads.push_back({{"buffer", name}, {"bytes", use.read.bytes()}});
    if (!use.written.empty()) writes.push_back({{"buffer", name}, {"bytes", use.written.bytes()}});
  }
  const SourcePlace place = event.place();
  Json object{{"index", index},
              {"kind", nameOf(event.kind)},
              {"name", event.name},
              {"file", place.line > 0 ? Json(place.file) : Json()},
              {"line", place.line > 0 ? Json(place.line) : Json()},
              {"stream", event.stream},
              {"reads", reads},
              {"writes", writes},
              {"error", event.failure ? Json(event.failure->code) : Json()}};
  if (event.kind == Kind::Upload || event.kind == Kind::Download)
    object["direction"] = event.kind == Kind::Upload ? "upload" : "download";
  if ((event.kind == Kind::Allocate || event.kind == Kind::Free) && !event.uses.empty()) {
    const Allocation& buffer = capture.buffers[event.uses[0].buffer];
    object.update({{"buffer", buffer.name}, {"bytes", buffer.bytes}});
  }
  if (event.kind != Kind::Launch) return object;
  Json arguments = Json::array();
  for (const KernelArgument& argument : event.arguments)
    arguments.push_back(
        {{"name", argument.name}, {"type", argument.type}, {"value", valueOf(argument, capture)}});
  const auto sides = [](const Extent& extent) { return Json{extent.x, extent.y, extent.z}; };
  object.update(
      {{"grid", sides(event.grid)},
       {"block", sides(event.block)},
       {"shared_bytes", event.sharedBytes},
       {"arguments", arguments},
       {"traced", event.failure ? "none"
                                : std::array{"all", "some", "none", "some", "unchecked", "library"}.at(
                                      static_cast<std::size_t>(event.coverage))}});
  return object;
}

}  // namespace

std::string titleOf(const ProgramOutcome& outcome) {
  if (outcome.verdict == Verdict::Defect) return "Defect";
  if (!outcome.otherRun.empty()) return verdictTitle(outcome.verdict);
  if (outcome.capture().programFailed()) return "The program failed";
  return outcome.comparison ? verdictTitle(outcome.verdict) : "No defect found";
}

std::string headlineOf(const ProgramOutcome& outcome) {
  const Capture& capture = outcome.capture();
  if (!outcome.otherRun.empty() && outcome.verdict == Verdict::Match)
    return fmt::format("no event's output differs, in {}", workOf(capture));
  if (!outcome.otherRun.empty() && outcome.comparison) return differenceLine(*outcome.comparison);
  if (!outcome.findings.empty())
    return fmt::format("{} in {}", counted(outcome.findings.size(), "finding"), workOf(capture));
  if (capture.programFailed() && capture.events.empty())
    return fmt::format("it {} before it had used the GPU", endingOf(capture));
  if (capture.programFailed())
    return fmt::format("it {}, with no defect found in its {}", endingOf(capture), workOf(capture));
  return outcome.comparison ? differenceLine(*outcome.comparison) : workOf(capture) + " checked";
}

std::string openQuestionsOf(const ProgramOutcome& outcome) {
  if (!outcome.findings.empty() || !outcome.otherRun.empty() || outcome.capture().events.empty()) return "";
  if (outcome.comparison) return "Not checked: what the host does with the result after the download.";
  return "Not checked: the kernels' arithmetic, and what the host does with the result after the download. "
         "--reference FILE compares the last download with a picture.";
}

std::string commandOf(const ProgramRequest& request) {
  std::vector<std::string> words = request.sources;
  for (const auto& [flag, values] : {std::pair{"-D", &request.defines},
                                     {"-I", &request.includeFolders},
                                     {"-L", &request.libraryFolders},
                                     {"-l", &request.libraries}}) {
    for (const std::string& value : *values) append(words, {flag, value});
  }
  if (request.standard != ProgramRequest().standard) append(words, {"--std", request.standard});
  if (!request.arguments.empty()) words.emplace_back("--");
  append(words, request.arguments);
  std::ranges::transform(words, words.begin(), shellWord);
  return fmt::to_string(fmt::join(words, " "));
}

std::string textReport(const ProgramOutcome& outcome, bool withEvents) {
  const Capture& capture = outcome.capture();
  std::string text = fmt::format("{}: {}\n  program {}\n  device  {}; the program {}\n", titleOf(outcome),
                                 headlineOf(outcome), commandOf(capture.request),
                                 capture.ranOnGpu() ? capture.device : "the emulator", endingOf(capture));
  if (outcome.comparison) {
    text += fmt::format(
        "  judged  {} after event {}, {}, against {}\n", capture.buffers[outcome.compared.buffer].name,
        outcome.compared.event, imageLine(*outcome.comparison),
        outcome.comparison->job.workload.get<ComparedFiles>().reference.path.filename().string());
  }
  if (withEvents) text += eventLines(capture);
  for (const Finding& finding : outcome.findings)
    text += fmt::format("\nEvent {}: {}", finding.event.value_or(0), findingText(finding));
  if (outcome.explanation) text += "\n" + historyText(*outcome.explanation);
  if (outcome.memory) text += memoryText(*outcome.memory, sourcesOf(capture));
  if (const std::string open = openQuestionsOf(outcome); !open.empty()) text += fmt::format("\n{}\n", open);
  if (!outcome.notes.empty()) text += fmt::format("\nNote: {}\n", fmt::join(outcome.notes, "\nNote: "));
  return text;
}

std::string jsonReport(const ProgramOutcome& outcome) {
  const Capture& capture = outcome.capture();
  Json events = Json::array();
  for (const ProgramEvent& event : capture.events) events.push_back(toJson(event, events.size(), capture));
  Json findings = Json::array();
  for (const Finding& finding : outcome.findings) findings.push_back(toJson(finding));
  Json document{{"schema", jsonSchema},
                {"verdict", nameOf(outcome.verdict)},
                {"device", capture.device},
                {"program", {{"status", orNull(capture.status)}, {"signal", orNull(capture.signal)}}},
                {"events", events},
                {"findings", findings},
                {"notes", outcome.notes}};
  if (const std::optional<Outcome>& compared = outcome.comparison) {
    document.update({{"event", outcome.compared.event},
                     {"buffer", capture.buffers[outcome.compared.buffer].name},
                     {"output", toJson(compared->resultLayout())},
                     {"difference", toJson(compared->evidence.difference, compared->used.tolerance)}});
  }
  if (outcome.explanation) document["history"] = toJson(*outcome.explanation);
  if (outcome.memory) addMemoryCost(document, *outcome.memory);
  return jsonText(document);
}

}  // namespace seamscope
