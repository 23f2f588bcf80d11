#include "core/report/text_report.hpp"

#include <fmt/format.h>

#include "core/filters/filter.hpp"
#include "core/job/job_text.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

std::string share(std::uint64_t part, std::uint64_t whole) {
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (percent < 0.01) return "<0.01%";
  return part < whole && percent > 99.9 ? ">99.9%" : fmt::format("{:.3g}%", percent);
}

std::string duration(double milliseconds) {
  if (milliseconds < 1) return brief(milliseconds * 1000) + " µs";
  return milliseconds < 1000 ? brief(milliseconds) + " ms" : brief(milliseconds / 1000) + " s";
}

std::string jobLine(const Job& job) {
  std::string line = fmt::format("{}/{}, {} blocks", job.filter, job.variant, blockText(job.block));
  for (const Parameter& parameter : findFilter(job.filter).parameters) {
    line += fmt::format(", {}={}", parameter.name, parameter.format(job.parameters.at(parameter.name)));
  }
  if (*job.shake) line += ", shaken";
  return line;
}

}  // namespace

std::string verdictTitle(Verdict verdict) {
  return verdict == Verdict::Match ? "Match" : verdict == Verdict::Rounding ? "Rounding only" : "Defect";
}

std::string differenceLine(const Outcome& outcome) {
  const Difference& difference = outcome.evidence.difference;
  const std::uint64_t pixels = outcome.input.layout().pixels();
  const std::uint64_t wrong = difference.defective();
  std::vector<std::string> parts{
      wrong == 0 ? "No wrong pixel"
                 : fmt::format("{} ({})", counted(wrong, "wrong pixel"), share(wrong, pixels))};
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
  if (!outcome.milliseconds) return "no kernel ran";
  return (outcome.device.emulated ? "emulator time " : "kernel ") + duration(*outcome.milliseconds);
}

std::string textReport(const Outcome& outcome) {
  const Job& job = outcome.job;
  std::string text =
      fmt::format("{}: {}\n", verdictTitle(outcome.diagnosis.verdict), differenceLine(outcome));
  text += fmt::format("  job     {}{}\n", jobLine(job),
                      outcome.replayable ? fmt::format(", seed {}", *job.seed) : "");
  text += fmt::format("  image   {}\n", describe(outcome.input.layout()));
  text += fmt::format("  device  {}, {}\n", outcome.device.name, timeLine(outcome));
  for (const Finding& finding : outcome.diagnosis.findings) {
    text += fmt::format("\n{} ({})  {}\n  Fix: {}\n", finding.cause, finding.proven ? "proven" : "pattern",
                        finding.message, finding.fix);
  }
  if (!outcome.notes.empty()) text += fmt::format("\nNote: {}\n", fmt::join(outcome.notes, "\nNote: "));
  return text;
}

std::string textFilterList() {
  std::vector<std::string> sections;
  for (const Filter& filter : builtInFilters()) {
    std::string text = fmt::format("{}: {}\n", filter.name, filter.summary);
    for (const Parameter& parameter : filter.parameters) {
      text += fmt::format("  {:<32}{} Takes {}.\n",
                          fmt::format("--set {}={}", parameter.name, parameter.format(parameter.initial)),
                          parameter.summary, parameter.domain());
    }
    for (const Variant& variant : filter.variants) {
      text += fmt::format("  --variant {:<22}{}\n", variant.name,
                          variant.faulty()
                              ? fmt::format("Faulty. {} Fixed twin: {}.", variant.summary, variant.fixedTwin)
                              : variant.summary);
    }
    sections.push_back(text);
  }
  return fmt::to_string(fmt::join(sections, "\n"));
}

}  // namespace seamscope
