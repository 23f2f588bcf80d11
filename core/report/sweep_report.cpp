#include "core/report/sweep_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/excerpt/job_source.hpp"
#include "core/memory/totals.hpp"
#include "core/plan/launches.hpp"
#include "core/report/sweep_memory.hpp"
#include "core/report/text_report.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

using Row = std::vector<std::string>;

/// "8×8 and 16×16", or "8×8 and 11 others".
std::string fewOf(const std::vector<BlockSize>& blocks) {
  constexpr std::size_t mostNamed = 4;
  if (blocks.size() > mostNamed)
    return fmt::format("{} and {} others", blockName(blocks.front()), blocks.size() - 1);
  Row names;
  for (const BlockSize block : blocks) names.push_back(blockName(block));
  return listed(names);
}

std::string pictureClause(const Sweep& launched) {
  const std::size_t wrong = std::ranges::count_if(launched, &Outcome::isDefect, &SweptBlock::outcome);
  const bool varies = std::ranges::any_of(
      launched, [](const SweptBlock& each) { return each.outcome.variation.changedPixels > 0; });
  const bool identical = std::ranges::all_of(launched, &SweptBlock::sameAsFirst);
  const std::size_t all = launched.size();

  const auto looksWrong = [](const SweptBlock& each) {
    return each.outcome.evidence.difference.defective() > 0 || each.outcome.evidence.launchFailure;
  };
  if (wrong > 0 && std::ranges::none_of(launched, looksWrong))
    return fmt::format("No pixel came out wrong, but there is a defect with {} of {}", wrong,
                       counted(all, "block size"));
  if (all == 1) {
    return fmt::format("The result is {} with {}{}", wrong > 0 ? "wrong" : "right",
                       blockName(launched[0].block()),
                       wrong > 0 && varies ? ", and changes from run to run" : "");
  }
  const std::string each = all == 2 ? "both" : fmt::format("all {}", all);
  if (wrong == 0)
    return fmt::format("{} for {} block sizes",
                       identical && !varies ? "Identical" : "The same but for rounding", each);
  const std::string howMany = wrong == all
                                  ? each + " are wrong"
                                  : fmt::format("{} of {} {} wrong", wrong, all, wrong == 1 ? "is" : "are");
  if (identical && !varies) return fmt::format("Identical for {} block sizes, but {}", each, howMany);
  if (identical) return "The result changes from run to run; " + howMany;
  return fmt::format("The result depends on the block size{}; {}",
                     varies ? ", and changes from run to run" : "", howMany);
}

std::string standing(const std::vector<BlockSize>& fastest, BlockSize block) {
  if (std::ranges::find(fastest, block) == fastest.end()) return "";
  return fastest.size() == 1 ? "fastest" : "tied";
}

std::string memoryFields(const SweptBlock& swept) {
  if (!swept.isCounted()) return ",,,,,,,";
  const MemoryTotals totals(*swept.outcome.memory);
  const AccessCounts global = totals.global();
  return fmt::format(
      "{:.0f},{:.0f},{:.0f},{:.0f},{:.0f},{:.4g},{},{:.4g}", global.requests, global.transactions,
      global.fewest, totals.shared.requests, totals.shared.transactions, totals.activeShare(),
      totals.fetchesPerPixel ? fmt::format("{:.4g}", *totals.fetchesPerPixel) : "", totals.idleShare);
}

/// The notes that all its blocks have.
std::vector<std::string> sweepNotes(const Sweep& sweep) {
  Row notes = sweep.front().outcome.notes;
  for (const SweptBlock& swept : sweep) {
    std::erase_if(
        notes, [&](const std::string& note) { return std::ranges::count(swept.outcome.notes, note) == 0; });
  }
  return notes;
}

}  // namespace

std::string sweepSummary(const Sweep& sweep) {
  Sweep launched;
  std::vector<BlockSize> refused;
  std::vector<BlockSize> stopped;
  for (const SweptBlock& swept : sweep) {
    if (swept.finished()) {
      launched.push_back(swept);
    } else {
      (swept.stopped() ? stopped : refused).push_back(swept.block());
    }
  }
  if (launched.empty() && stopped.empty()) return "No block size could be launched";

  std::string sentence = launched.empty() ? "No run finished" : pictureClause(launched);
  if (const auto fastest = fastestCorrect(sweep); !fastest.empty() && launched.size() > 1) {
    sentence += fmt::format("; {} {} fastest{}", fewOf(fastest), fastest.size() == 1 ? "is" : "tie for",
                            verdictOf(launched) == Verdict::Defect ? " of the rest" : "");
  }
  if (!stopped.empty()) sentence += fmt::format("; the kernel stopped with {}", fewOf(stopped));
  if (!refused.empty()) sentence += fmt::format("; {} could not be launched", fewOf(refused));
  return sentence;
}

std::string blockVerdict(const SweptBlock& swept) {
  return swept.finished() ? verdictTitle(swept.outcome) : swept.stopped() ? "Stopped" : "Not launched";
}

std::vector<Row> sweepTable(const Sweep& sweep) {
  const bool emulated = !sweep.empty() && sweep.front().outcome.device.emulated;
  const std::vector<BlockSize> fastest = fastestCorrect(sweep);
  std::vector<Row> table{
      {"Block", "Verdict", "Wrong pixels", "Wrong runs", emulated ? "Emulator time" : "Time", "Spread"}};
  if (!emulated) table[0].insert(table[0].end(), {"Rank", "GB/s", "Of a copy", "Occupancy", "Limit"});

  for (const SweptBlock& swept : sweep) {
    const Outcome& outcome = swept.outcome;
    Row row{blockName(swept.block()), blockVerdict(swept)};
    if (swept.finished()) {
      row.push_back(grouped(outcome.evidence.difference.defective()));
      row.push_back(fmt::format("{} of {}", outcome.variation.defectiveRuns, outcome.variation.runs));
    }
    if (const auto& performance = outcome.performance) {
      const Timing& time = performance->time;
      row.push_back(duration(time.median));
      row.push_back(time.samples > 1 ? fmt::format("±{:.2f}%", 50 * (time.high - time.low) / time.median)
                                     : "");
      if (swept.shareOfCopy) {
        row.insert(row.end(), {standing(fastest, swept.block()), brief(performance->gigabytesPerSecond()),
                               brief(100 * *swept.shareOfCopy) + "%"});
      }
      if (const auto& occupancy = performance->occupancy)
        row.insert(row.end(), {fmt::format("{:.0f}%", 100 * occupancy->share), occupancy->limit});
    }
    row.resize(table[0].size());
    table.push_back(std::move(row));
  }
  return table;
}

std::string textSweepReport(const Sweep& sweep, bool withLines) {
  const Outcome& first = sweep.front().outcome;
  std::string text = fmt::format("{}.\n  job     {}\n  image   {}\n  device  {}{}\n\n", sweepSummary(sweep),
                                 jobLine(first, false), imageLine(first), first.device.name,
                                 first.device.emulated ? "; its times are a CPU's, and are not ranked" : "");
  text += alignedColumns(sweepTable(sweep), "<<>");
  if (const std::string summary = sweepMemorySummary(sweep); !summary.empty())
    text += fmt::format("\n{}\n", summary);
  if (std::ranges::any_of(sweep, [](const SweptBlock& each) { return sectorsOf(each).has_value(); }))
    text += "\n" + alignedColumns(sweepMemoryTable(sweep), "<>");
  for (const SweptBlock& swept : sweep) {
    if (withLines && swept.outcome.memory)
      text += memoryText(*swept.outcome.memory, sourcesOf(swept.outcome.job));
  }

  Row remarks;
  for (const SweptBlock& swept : sweep) {
    if (!swept.finished())
      remarks.push_back(blockVerdict(swept) + " in " + blockName(swept.block()) +
                        " blocks: " + *swept.outcome.evidence.launchFailure);
  }
  for (const std::string& note : sweepNotes(sweep)) remarks.push_back("Note: " + note);
  return remarks.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(remarks, "\n"));
}

std::string csvSweepReport(const Sweep& sweep) {
  const std::vector<BlockSize> fastest = fastestCorrect(sweep);
  std::string text =
      "block,width,height,device,verdict,cause,wrong_pixels,max_error,runs,defective_runs,changed_pixels,"
      "milliseconds,milliseconds_low,milliseconds_high,fastest,gigabytes_per_second,share_of_copy,occupancy,"
      "occupancy_limit,global_requests,sectors,fewest_sectors,shared_requests,shared_passes,active_share,"
      "fetches_per_pixel,idle_share\n";
  for (const SweptBlock& swept : sweep) {
    const Outcome& outcome = swept.outcome;
    const auto& findings = outcome.diagnosis.findings;
    const auto& performance = outcome.performance;
    const Variation& variation = outcome.variation;
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},", blockText(swept.block()), swept.block().width,
                        swept.block().height, outcome.device.id, nameOf(outcome.diagnosis.verdict),
                        findings.empty() ? "" : nameOf(findings.front().cause),
                        outcome.evidence.difference.defective(), outcome.evidence.difference.largest,
                        variation.runs, variation.defectiveRuns, variation.changedPixels);
    text += performance ? fmt::format("{:.6g},{:.6g},{:.6g},", performance->time.median,
                                      performance->time.low, performance->time.high)
                        : ",,,";
    text += standing(fastest, swept.block()) + ",";
    text += swept.shareOfCopy
                ? fmt::format("{:.6g},{:.4g},", performance->gigabytesPerSecond(), *swept.shareOfCopy)
                : ",,";
    text += performance && performance->occupancy
                ? fmt::format("{:.4g},{},", performance->occupancy->share, performance->occupancy->limit)
                : ",,";
    text += memoryFields(swept) + "\n";
  }
  return text;
}

}  // namespace seamscope
