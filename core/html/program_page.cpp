#include "core/html/program_page.hpp"

#include <fmt/core.h>

#include "core/capture/descriptions.hpp"
#include "core/capture/loops.hpp"
#include "core/html/history_section.hpp"
#include "core/html/html_report.hpp"
#include "core/html/memory_section.hpp"
#include "core/html/page.hpp"
#include "core/html/pictures.hpp"
#include "core/replay/program_report.hpp"
#include "core/replay/thumbnail.hpp"

namespace seamscope {
namespace {

Markup eventTable(const ProgramOutcome& outcome) {
  constexpr std::size_t mostRows = 500;
  const Capture& capture = outcome.capture();
  Markup rows = Markup::of(
      "<tr><th>Event</th><th>What</th><th>Size</th><th>Stream</th><th>Line</th><th>Finding</th></tr>");
  std::size_t count = 0;
  for (const EventRow& row : foldLoops(capture)) {
    for (std::size_t index = row.first;
         index < row.first + std::max<std::size_t>(row.period, 1) && ++count <= mostRows; ++index) {
      const ProgramEvent& event = capture.events[index];
      const auto isHere = [&](const Finding& finding) {
        return finding.event >= index && finding.event <= row.last() &&
               (*finding.event - index) % std::max<std::size_t>(row.period, 1) == 0;
      };
      const auto finding = std::ranges::find_if(outcome.findings, isHere);
      rows += Markup::of(
          R"(<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td class="cause">{}</td></tr>)",
          {std::to_string(index),
           titleOf(event, capture) +
               (row.period > 0 ? fmt::format(", {} times", grouped(row.iterations)) : ""),
           event.failure ? event.failure->code : sizeOf(event, capture), std::to_string(event.stream),
           event.places.empty() ? "" : shortPlace(event.place()),
           finding == outcome.findings.end() ? "" : nameOf(finding->cause)});
    }
  }
  return Markup::of(
      R"(<section><h2>Events</h2><div class="scroll"><table>{}</table></div><p class="muted">{}</p></section>)",
      {rows, count > mostRows ? fmt::format("Only the first {} rows are listed.", mostRows) : ""});
}

Markup bufferTiles(const Recording& recording) {
  constexpr std::size_t mostTiles = 24;
  const Capture& capture = recording.capture;
  std::set<std::pair<std::string, std::size_t>> shown;
  Markup tiles;
  for (std::size_t index = 0; index < capture.events.size(); ++index) {
    const ProgramEvent& event = capture.events[index];
    for (const BufferUse& use : event.uses) {
      if (use.written.empty() || use.after.empty() || event.kind == ProgramEvent::Kind::Fill ||
          shown.size() == mostTiles || !shown.emplace(siteOf(event), use.buffer).second)
        continue;
      const BufferShape shape = guessShape(recording, use.buffer);
      tiles += Markup::of(
          R"(<figure><img alt="{}" src="{}"><figcaption><b>{}</b> after event {}, {}<br>{}</figcaption></figure>)",
          {capture.buffers[use.buffer].name,
           pngUrl(thumbnailOf(recording, use.buffer, use.after, shape, 256)),
           capture.buffers[use.buffer].name, std::to_string(index), titleOf(event, capture),
           describe(shape)});
    }
  }
  if (shown.empty()) return {};
  return Markup::of(
      R"(<section><h2>What each event wrote</h2><div class="tiles">{}</div><p class="muted">Pixels that nothing had written are cyan.</p></section>)",
      {tiles});
}

}  // namespace

std::string programPage(const ProgramOutcome& outcome, const std::string& caption) {
  const Capture& capture = outcome.capture();
  const std::string name = std::filesystem::path(capture.request.name()).filename();
  Markup body = Markup::of(
      R"(<header><h2>Seamscope report</h2><h1><span class="badge {}">{}</span> {}</h1><p class="muted">{}. {}</p><p class="caption">{}</p></header>)",
      {nameOf(capture.programFailed() && outcome.otherRun.empty() ? Verdict::Defect : outcome.verdict),
       titleOf(outcome), name, headlineOf(outcome), openQuestionsOf(outcome), caption});
  body += findingsSection(outcome.findings, sourcesOf(capture));
  if (outcome.comparison) body += picturesOf(*outcome.comparison);
  body += historySection(outcome.explanation);
  body += memorySection(outcome.memory, sourcesOf(capture));
  body += bufferTiles(outcome.recording);
  body += eventTable(outcome);
  body += Markup::of(R"(<section><h2>To reproduce it</h2><pre id="command">seamscope run {}</pre></section>)",
                     {commandOf(capture.request)});
  Markup facts = Markup::of("<dt>Device</dt><dd>{}</dd><dt>The program</dt><dd>{}</dd>",
                            {capture.device, endingOf(capture)});
  for (const std::string& note : outcome.notes) facts += Markup::of("<dt>Note</dt><dd>{}</dd>", {note});
  body += Markup::of("<section><h2>Device and notes</h2><dl>{}<dt>Seamscope</dt><dd>{}</dd></dl></section>",
                     {facts, SEAMSCOPE_VERSION});
  return Markup::of(reportPage, {fmt::format("{}: {}", titleOf(outcome), name), body}).html();
}

}  // namespace seamscope
