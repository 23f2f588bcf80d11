#include "core/report/text_report.hpp"

#include <fmt/format.h>

#include "core/excerpt/job_source.hpp"
#include "core/filters/filter.hpp"
#include "core/history/history_text.hpp"
#include "core/memory/cost_text.hpp"
#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

/// An option that is too long for its column gets a line of its own.
std::string listEntry(const std::string& option, const std::string& description) {
  constexpr std::size_t column = 32;
  if (option.size() + 2 <= column) return fmt::format("  {:<{}}{}\n", option, column, description);
  return fmt::format("  {}\n  {:<{}}{}\n", option, "", column, description);
}

}  // namespace

std::string callLine(const std::string& entry, const std::vector<BoundValue>& arguments) {
  constexpr std::size_t longestValue = 48;
  std::vector<std::string> items;
  items.reserve(arguments.size());
  for (const BoundValue& argument : arguments) {
    const std::string& value = argument.value;
    const std::size_t cut = value.size() > longestValue ? value.rfind(' ', longestValue) : std::string::npos;
    items.push_back(argument.name + "=" +
                    (cut == std::string::npos ? value : value.substr(0, cut) + " …" + value.back()));
  }
  return fmt::format("{}({})", entry, fmt::join(items, ", "));
}

std::string launchLine(const BoundStep& step) {
  const Launch& launch = step.launch;
  std::string line = fmt::format("{} blocks of {} threads", describe(launch.grid), describe(launch.block));
  if (launch.sharedBytes > 0) line += fmt::format(" with {} shared", counted(launch.sharedBytes, "byte"));
  if (step.origin == BoundStep::Origin::Covering) return line + ", to cover the image";
  if (step.origin == BoundStep::Origin::Given) return line + ", as given";
  if (step.origin == BoundStep::Origin::FileFormula)
    return fmt::format("{}, adapted from the launch on line {}", line, step.launchPlace.line);
  return fmt::format("{}, as launched on line {}{}", line, step.launchPlace.line,
                     step.times > 1 ? ", " + counted(step.times, "time") : "");
}

std::string buildsLine(const std::vector<BuildStep>& builds) {
  std::vector<std::string> steps;
  steps.reserve(builds.size());
  for (const auto& [build, changed] : builds) {
    const std::string state = changed == 0 ? ": same" : ": " + counted(changed, "pixel") + " changed";
    steps.push_back(fmt::format("{}{}", nameOf(build), steps.empty() ? "" : state));
  }
  return fmt::to_string(fmt::join(steps, " · "));
}

std::string kernelLines(const KernelSummary& summary) {
  std::string text;
  const auto withGuesses = [](const std::string& entry, const std::vector<BoundValue>& arguments) {
    const auto guessed = std::ranges::count(arguments, true, &BoundValue::guessed);
    return callLine(entry, arguments) + (guessed == 0                       ? ""
                                         : guessed == std::ssize(arguments) ? ", guessed"
                                                                            : ", partly guessed");
  };
  if (summary.call)
    text += fmt::format("  called  {}\n", withGuesses(summary.call->entry, summary.call->arguments));
  for (const BoundStep& step : summary.steps) {
    text += fmt::format(
        "  kernel  {}\n  launch  {}\n",
        summary.call ? callLine(step.entry, step.arguments) : withGuesses(step.entry, step.arguments),
        launchLine(step));
  }
  std::vector<BoundValue> filled = summary.constants;
  std::erase_if(filled, [](const BoundValue& constant) { return constant.value.empty(); });
  if (const std::string list = callLine("", filled); !filled.empty())
    text += fmt::format("  symbols {}\n", list.substr(1, list.size() - 2));
  text += fmt::format(
      "  against {}{}\n", summary.against,
      summary.referenceArguments.empty() ? "" : ", with " + callLine("", summary.referenceArguments));
  if (!summary.builds.empty()) text += fmt::format("  builds  {}\n", buildsLine(summary.builds));
  return text;
}

std::string jobLine(const Outcome& outcome, bool withBlock) {
  std::vector<std::string> parts{outcome.job.workload->name()};
  if (withBlock && outcome.used.blockKnown) parts.push_back(blockText(outcome.used.block) + " blocks");
  append(parts, outcome.job.workload->details());
  if (outcome.used.shake) parts.emplace_back("shaken");
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string imageLine(const Outcome& outcome) {
  std::string line = describe(outcome.kernel ? outcome.input : outcome.input.inSlices(outcome.slices()));
  if (outcome.kernel && outcome.resultLayout().mask() != outcome.input.layout().mask())
    line += ", to a result of " + describe(outcome.evidence.comparison.output);
  if (const double noise = outcome.used.noise; noise > 0) line += fmt::format(", with {}% noise", noise);
  if (const auto& judged = outcome.evidence.comparison.judged) line += ", judged in " + regionLine(*judged);
  return line;
}

std::string regionLine(const Region& region) {
  return fmt::format("{}×{} from x={}, y={}", region.width, region.height, region.x, region.y);
}

std::string variationLine(const Variation& variation) {
  const int wrong = variation.defectiveRuns;
  return fmt::format("{} over {}; {} wrong",
                     variation.changedPixels == 0 ? "No pixel changed"
                                                  : counted(variation.changedPixels, "pixel") + " changed",
                     counted(variation.runs, "run"),
                     wrong == 0 ? "none was" : counted(wrong, "run") + (wrong == 1 ? " was" : " were"));
}

std::string verdictTitle(Verdict verdict) {
  return verdict == Verdict::Match ? "Match" : verdict == Verdict::Rounding ? "Rounding only" : "Defect";
}

std::string verdictTitle(const Outcome& outcome) {
  return outcome.hasReference || outcome.isDefect() ? verdictTitle(outcome.diagnosis.verdict)
                                                    : "No defect found";
}

std::string differenceLine(const Outcome& outcome) {
  if (!outcome.hasReference && !outcome.isDefect())
    return "With no reference, the arithmetic was not checked";
  const Difference& difference = outcome.evidence.difference;
  if (outcome.evidence.launchFailure && difference.defective() == 0) return "No result to compare";
  if (const Finding* seam = outcome.seamWithoutErrors()) {
    const std::uint64_t count = seam->counts.pixels;
    return fmt::format("{} found with no reference",
                       count == 0 ? "A seam,"
                                  : fmt::format("{} at a seam ({}),", counted(count, "pixel"),
                                                percentage(count, outcome.resultLayout().pixels())));
  }
  const std::uint64_t pixels = outcome.evidence.comparison.judgedRegion().pixels();
  const std::uint64_t wrong = difference.defective();
  if (wrong == 0 && outcome.isDefect()) {
    return difference.rounding.count > 0 && outcome.diagnosis.findings.size() == 1 &&
                   !outcome.diagnosis.findings[0].proven
               ? fmt::format("{} differ a little, in a pattern · largest error {}",
                             counted(difference.rounding.count, "pixel"), brief(difference.largest))
               : "The code is at fault, although this run's picture does not show it";
  }
  std::vector<std::string> parts{
      wrong == 0 ? "No wrong pixel"
                 : fmt::format("{} ({})", counted(wrong, "wrong pixel"), percentage(wrong, pixels))};
  if (difference.unwritten.count > 0) parts.push_back(grouped(difference.unwritten.count) + " unwritten");
  if (difference.nonFinite.count > 0) parts.push_back(grouped(difference.nonFinite.count) + " non-finite");
  if (wrong == 0 && difference.rounding.count > 0) {
    parts.push_back(grouped(difference.rounding.count) + " within rounding");
  }
  if (wrong == 0 || difference.psnr) {
    parts.push_back("largest error " + brief(difference.largest));
    parts.push_back(difference.psnr ? fmt::format("PSNR {:.1f} dB", *difference.psnr) : "PSNR ∞");
  } else if (wrong < pixels) {
    parts.emplace_back("the rest are exact");  // beside defects, "error 0, PSNR ∞" reads as a contradiction
  }
  return fmt::to_string(fmt::join(parts, " · "));
}

std::string timeLine(const Outcome& outcome) {
  if (!outcome.job.abilities().runsKernel) return "made elsewhere";
  if (!outcome.milliseconds()) return outcome.evidence.fault ? "the kernel did not finish" : "no kernel ran";
  return (outcome.device.emulated ? "emulator time " : "kernel ") + duration(*outcome.milliseconds());
}

std::string findingText(const Finding& finding) {
  std::string text = fmt::format("{} ({})  {}\n", nameOf(finding.cause),
                                 finding.proven ? "proven" : "pattern", finding.message);
  if (!finding.fix.empty()) text += fmt::format("  Fix: {}\n", finding.fix);
  for (const std::string& consequence : finding.consequences)
    text += fmt::format("  Also: {}\n", consequence);
  // As a compiler prints them, so that an editor can follow.
  for (std::string kind = fmt::format("error: {}", nameOf(finding.cause));
       const Finding::Place& place : finding.places)
    text += fmt::format("{}: {}: {}\n", describe(place.source), std::exchange(kind, "note"),
                        finding.textAt(place));
  return text;
}

std::string textReport(const Outcome& outcome) {
  std::string text = fmt::format("{}: {}\n", verdictTitle(outcome), differenceLine(outcome));
  text += fmt::format("  job     {}{}\n", jobLine(outcome),
                      outcome.replayable ? fmt::format(", seed {}", outcome.used.seed) : "");
  if (outcome.kernel) text += kernelLines(*outcome.kernel);
  text += fmt::format("  image   {}\n", imageLine(outcome));
  if (outcome.variation.runs > 1) text += fmt::format("  runs    {}\n", variationLine(outcome.variation));
  if (outcome.job.abilities().runsKernel)
    text += fmt::format("  device  {}, {}\n", outcome.device.name, timeLine(outcome));
  for (const Finding& finding : outcome.diagnosis.findings) text += fmt::format("\n{}", findingText(finding));
  if (outcome.explanation) text += "\n" + historyText(*outcome.explanation);
  if (outcome.memory) text += memoryText(*outcome.memory, sourcesOf(outcome.job));
  if (outcome.kernel && !outcome.kernel->printed.empty()) {
    const std::string& printed = outcome.kernel->printed;
    text += fmt::format("\nThe kernel printed:\n{}{}", printed, printed.ends_with('\n') ? "" : "\n");
  }
  if (!outcome.notes.empty()) text += fmt::format("\nNote: {}\n", fmt::join(outcome.notes, "\nNote: "));
  return text;
}

std::string textFilterList() {
  std::vector<std::string> sections;
  for (const Filter& filter : builtInFilters()) {
    std::string text = fmt::format("{}: {}\n", filter.name, filter.summary);
    for (const Parameter& parameter : filter.parameters) {
      text += listEntry(fmt::format("--set {}={}", parameter.name, parameter.format(parameter.initial)),
                        fmt::format("{} Takes {}.", parameter.summary, parameter.domain()));
    }
    for (const Variant& variant : filter.variants) {
      text += listEntry("--variant " + variant.name,
                        variant.faulty()
                            ? fmt::format("Faulty. {} Fixed twin: {}.", variant.summary, variant.fixedTwin)
                            : variant.summary);
    }
    sections.push_back(text);
  }
  return fmt::to_string(fmt::join(sections, "\n"));
}

}  // namespace seamscope
