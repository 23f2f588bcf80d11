#include "core/memory/cost_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope {

std::string accessName(const LineCost& line) {
  return fmt::format("{} {}", line.shared ? "shared" : "global",
                     std::array{"load", "store", "atomic"}.at(static_cast<std::size_t>(line.access)));
}

std::string perRequestText(double transactions) {
  return fmt::format("{:g}",
                     transactions < 10 ? std::round(10 * transactions) / 10 : std::round(transactions));
}

std::string transactionsText(double transactions, bool shared) {
  const std::string number = perRequestText(transactions);
  return number + (number == "1" ? shared ? " pass" : " sector" : shared ? " passes" : " sectors");
}

std::string shareText(double share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.095 ? 1 : 0);
}

std::string kernelTitle(const KernelCost& kernel) {
  return fmt::format("{}, in {}{} of {} threads", kernel.kernel,
                     kernel.launches > 1 ? grouped(kernel.launches) + " launches with " : "",
                     counted(kernel.blocks, "block"), describe(kernel.block));
}

std::string launchFacts(const KernelCost& kernel) {
  std::vector<std::string> facts;
  if (!kernel.input.empty()) {
    const std::string times = fmt::format("{:.3g}", kernel.fetchesPerPixel);
    facts.push_back(fmt::format("Each pixel of {} is fetched {}.", kernel.input,
                                times == "1" ? "once" : brief(kernel.fetchesPerPixel) + " times"));
  }
  facts.push_back(kernel.idleThreads == 0
                      ? "No thread is idle."
                      : fmt::format("{} of the threads are idle, as past the image's edge.",
                                    shareText(kernel.idleShare())));
  if (kernel.blocksCounted < kernel.blocks)
    facts.push_back(fmt::format("The counts are scaled up from {}.", counted(kernel.blocksCounted, "block")));
  return fmt::to_string(fmt::join(facts, " "));
}

std::vector<std::string> costCells(const LineCost& line) {
  const AccessCounts& counts = line.counts;
  return {accessName(line), grouped(std::llround(counts.requests)),
          transactionsText(counts.perRequest(), line.shared), perRequestText(counts.fewestPerRequest()),
          shareText(counts.activeShare())};
}

TextTable lineTable(const KernelCost& kernel, const ReadSource& readSource) {
  TextTable table{{"Line", "Access", "Requests", "Each takes", "Fewest", "Lanes", "Source"}};
  std::map<std::string, Excerpt> files;
  for (const LineCost& line : kernel.lines) {
    const auto& [file, number] = line.place;
    if (!files.contains(file)) files[file] = wholeOf("", readSource(file));
    const std::vector<Excerpt::Line>& source = files[file].lines;
    const bool isKnown = number > 0 && std::cmp_less_equal(number, source.size());
    std::vector<std::string>& row = table.emplace_back();
    row.push_back(file == kernel.lines.back().place.file ? std::to_string(number) : describe(line.place));
    append(row, costCells(line));
    row.emplace_back(isKnown ? trimmed(source[number - 1].text) : "");
  }
  return table;
}

std::string memoryText(const MemoryCost& cost, const ReadSource& readSource) {
  std::string text;
  for (const KernelCost& kernel : cost.kernels) {
    text += fmt::format("\nMemory accesses of {}:\n{}  {}\n", kernelTitle(kernel),
                        alignedColumns(lineTable(kernel, readSource), "><>>>><"), launchFacts(kernel));
  }
  return text;
}

}  // namespace seamscope
