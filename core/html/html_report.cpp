#include "core/html/html_report.hpp"

#include <fmt/format.h>
#include <opencv2/core/utility.hpp>
#include "core/files/save_image.hpp"
#include "core/html/history_section.hpp"
#include "core/html/memory_section.hpp"
#include "core/html/page.hpp"
#include "core/html/pictures.hpp"
#include "core/options/command_text.hpp"
#include "core/options/job_text.hpp"
#include "core/report/sweep_memory.hpp"
#include "core/report/sweep_report.hpp"
#include "core/report/text_report.hpp"

namespace seamscope {
namespace {

Markup paragraph(const std::string& lead, const std::string& text) {
  return Markup::of("<p><b>{}</b> {}</p>", {lead, text});
}

Markup sourceOf(const Excerpt& excerpt) {
  using Kind = Excerpt::Line::Kind;
  Markup lines;
  for (const Excerpt::Line& line : excerpt.lines) {
    lines += Markup::of(R"(<span class="{}" data-line="{}">{}</span>)",
                        {line.kind == Kind::Culprit ? "culprit" : "",
                         line.kind == Kind::Gap ? "…" : std::to_string(line.number), line.text});
    if (!line.remark.empty()) lines += Markup::of("<em>↳ {}</em>", {line.remark});
  }
  return Markup::of(R"(<div class="source"><b>{}</b>{}</div>)", {excerpt.title, lines});
}

}  // namespace

void HtmlReport::add(const SweptBlock& swept) {
  const auto rank = [](const SweptBlock& each) {
    return std::pair(each.outcome.diagnosis.verdict, each.finished());
  };
  if (!worst_ || rank(swept) > rank(*worst_)) worst_ = swept;
  if (swept.finished() && !swept.outcome.evidence.comparison.output.empty())
    tiles_ += heatmapTile(swept.outcome, blockName(swept.block()));
  sweep_.push_back(swept.figuresOnly());
}

std::string HtmlReport::pageOf(const Outcome& outcome, bool aboutSweep) const {
  const Verdict verdict = outcome.diagnosis.verdict;
  const std::string image = subject_.image.filename();
  const std::string title = outcome.job.workload->name() + (image.empty() ? "" : ", " + image);
  Markup body = Markup::of(
      R"(<header><h2>Seamscope report</h2><h1><span class="badge {}">{}</span> {}</h1><p class="muted">{}</p>)"
      R"(<p class="caption">{}</p></header>)",
      {nameOf(verdict), verdictTitle(outcome), title,
       aboutSweep ? sweepSummary(sweep_) : differenceLine(outcome), subject_.caption});
  if (aboutSweep) {
    body += sweepSection({});
    body += Markup::of("<h3>In {} blocks <small>{}</small></h3>",
                       {blockName(outcome.used.block), differenceLine(outcome)});
  }
  body += findingsSection(outcome.diagnosis.findings, subject_.sources);
  body += picturesOf(outcome);
  body += historySection(outcome.explanation);
  if (!aboutSweep) body += memorySection(outcome.memory, subject_.sources);
  if (!aboutSweep && !sweep_.empty()) body += sweepSection(Markup::of("<p>{}.</p>", {sweepSummary(sweep_)}));
  body += commandSection(outcome, aboutSweep);
  body += factsOf(outcome);
  return Markup::of(reportPage, {fmt::format("{}: {}", verdictTitle(outcome), title), body}).html();
}

Markup findingsSection(const std::vector<Finding>& findings, const ReadSource& sources) {
  if (findings.empty()) return {};
  Markup articles;
  for (const Finding& finding : findings) {
    Markup rest;
    for (const Excerpt& excerpt : excerptsOf(finding, sources, 3)) rest += sourceOf(excerpt);
    if (!finding.fix.empty()) rest += paragraph("Fix:", finding.fix);
    for (const std::string& consequence : finding.consequences) rest += paragraph("Also:", consequence);
    articles += Markup::of(
        R"(<article><h3><span class="cause">{}</span> <small>{}</small></h3><p>{}</p>{}</article>)",
        {nameOf(finding.cause),
         (finding.proven ? "proven" : "by its pattern") +
             (finding.event ? fmt::format(", in event {}", *finding.event) : std::string()),
         finding.message, rest});
  }
  return Markup::of("<section><h2>Findings</h2>{}</section>", {articles});
}

Markup HtmlReport::sweepSection(const Markup& lead) const {
  Markup memory;
  if (std::ranges::any_of(sweep_, &SweptBlock::isCounted)) {
    memory = Markup::of("<h3>Memory accesses</h3><p>{}</p>{}",
                        {sweepMemorySummary(sweep_), tableOf(sweepMemoryTable(sweep_))});
  }
  return Markup::of(R"(<section><h2>Block sizes</h2>{}{}<div class="tiles">{}</div>{}</section>)",
                    {lead, tableOf(sweepTable(sweep_)), tiles_, memory});
}

Markup HtmlReport::commandSection(const Outcome& outcome, bool aboutSweep) const {
  Job job = subject_.job;
  job.device = outcome.device.emulated ? "emulator" : "cuda";
  std::vector<BlockSize> blocks;
  Markup remarks;
  if (aboutSweep) {
    for (const SweptBlock& swept : sweep_) blocks.push_back(swept.block());
  } else if (outcome.replayable) {
    job.seed = outcome.used.seed;
    job.runs = 1;
  }
  if (const std::string buffer = job.workload->judgedBuffer(); !buffer.empty())
    remarks +=
        paragraph("", fmt::format("This page shows the buffer '{}'; the command judges the result.", buffer));
  std::filesystem::path image = subject_.image;
  if (image.empty()) {
    image = "input." + losslessExtension(job.image.layout());
    remarks += Markup::of("<p>{}</p>", {attachment(job.image, image)});
  }
  return Markup::of(R"(<section><h2>To reproduce it</h2><pre id="command">{}</pre>{}</section>)",
                    {commandOf(job, image, subject_.raw, blocks, subject_.axes), remarks});
}

Markup HtmlReport::factsOf(const Outcome& outcome) const {
  Markup facts;
  const auto add = [&](const std::string& name, const Markup& value) {
    facts += Markup::of("<dt>{}</dt><dd>{}</dd>", {name, value});
  };
  add("Job", jobLine(outcome));
  add("Image", imageLine(outcome));
  if (const auto& kernel = outcome.kernel) {
    for (const BoundStep& step : kernel->steps)
      add("Kernel", fmt::format("{}, in {}", callLine(step.entry, step.arguments), launchLine(step)));
    add("Against", kernel->against);
    if (!kernel->builds.empty()) add("Builds", buildsLine(kernel->builds));
    if (!kernel->printed.empty()) add("Printed", Markup::of("<pre>{}</pre>", {kernel->printed}));
  }
  if (outcome.variation.runs > 1) add("Runs", variationLine(outcome.variation));
  if (outcome.job.abilities().runsKernel)
    add("Device", fmt::format("{}, {}", outcome.device.name, timeLine(outcome)));
  for (const std::string& note : outcome.notes) add("Note", note);
  add("Seamscope", SEAMSCOPE_VERSION);
  add("OpenCV", cv::getVersionString());
  for (const auto& [name, version] : subject_.versions) add(name, version);
  return Markup::of("<section><h2>Job, device and versions</h2><dl>{}</dl></section>", {facts});
}

}  // namespace seamscope
