#include "core/report/sweep_memory.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/memory/advice.hpp"
#include "core/memory/totals.hpp"
#include "core/plan/launches.hpp"

namespace seamscope {
namespace {

struct CountedBlock {
  const SweptBlock* swept = nullptr;
  double transactions = 0;
};

/// One kind of access, compared between the blocks.
struct BlockContrast {
  const char* verb;
  const char* unit;
  AccessCounts MemoryTotals::*counts;
  bool (*includes)(const LineCost&);
};

const LineCost& mostWastefulOf(const MemoryCost& cost, const BlockContrast& contrast) {
  std::vector<const LineCost*> lines;
  for (const KernelCost& kernel : cost.kernels) {
    for (const LineCost& line : kernel.lines) {
      if (contrast.includes(line)) lines.push_back(&line);
    }
  }
  return *std::ranges::max(lines, {}, [](const LineCost* line) { return line->counts.wasted(); });
}

std::string reasonFor(const SweptBlock& dear, const SweptBlock& cheap, const BlockContrast& contrast) {
  const MemoryTotals more(*dear.outcome.memory);
  const MemoryTotals fewer(*cheap.outcome.memory);
  const AccessCounts& many = more.*contrast.counts;
  const AccessCounts& few = fewer.*contrast.counts;
  const double moreLanes = many.lanes / few.lanes;
  const double emptierWarps = few.activeShare() / many.activeShare();
  const double dearerRequests = many.perRequest() / few.perRequest();
  if (dearerRequests >= std::max(moreLanes, emptierWarps))
    return patternOf(mostWastefulOf(*dear.outcome.memory, contrast));
  if (emptierWarps > moreLanes)
    return fmt::format("only {} of its lanes are active", shareText(many.activeShare()));
  if (contrast.counts == &MemoryTotals::loads && more.fetchesPerPixel && fewer.fetchesPerPixel)
    return fmt::format("it fetches each pixel {} times, not {}", brief(*more.fetchesPerPixel),
                       brief(*fewer.fetchesPerPixel));
  return fmt::format("its threads make {} times the accesses", perRequestText(moreLanes));
}

/// Empty where the blocks differ little.
std::string contrastIn(const std::vector<const SweptBlock*>& blocks, const BlockContrast& contrast) {
  std::vector<CountedBlock> counted;
  for (const SweptBlock* swept : blocks) {
    const double transactions = (MemoryTotals(*swept->outcome.memory).*contrast.counts).transactions;
    if (transactions > 0) counted.push_back({swept, transactions});
  }
  if (counted.empty()) return "";
  constexpr double sameWithin = 1.03;
  constexpr double leastContrast = 1.15;
  const double least = std::ranges::min(counted, {}, &CountedBlock::transactions).transactions;
  const CountedBlock cheap = *std::ranges::find_if(
      counted, [&](const CountedBlock& each) { return each.transactions <= least * sameWithin; });
  // Two shapes with as many threads show best what the shape does.
  const auto threadsOf = [](const CountedBlock& each) { return extentOf(each.swept->block()).count(); };
  const CountedBlock dear = std::ranges::max(counted, {}, [&](const CountedBlock& each) {
    return std::pair(threadsOf(each) == threadsOf(cheap) && each.transactions >= 1.5 * cheap.transactions,
                     each.transactions);
  });
  const double ratio = dear.transactions / cheap.transactions;
  if (ratio < leastContrast) return "";
  return fmt::format("{} {} {} times the {} of {}: {}.", blockName(dear.swept->block()), contrast.verb,
                     perRequestText(ratio), contrast.unit, blockName(cheap.swept->block()),
                     reasonFor(*dear.swept, *cheap.swept, contrast));
}

}  // namespace

std::optional<double> sectorsOf(const SweptBlock& swept) {
  if (!swept.isCounted()) return std::nullopt;
  return MemoryTotals(*swept.outcome.memory).global().transactions;
}

std::string sweepMemorySummary(const Sweep& sweep) {
  // A block that gives a wrong picture may have skipped work, so it is compared only if all are wrong.
  std::vector<const SweptBlock*> blocks;
  const bool anyIsRight = !std::ranges::all_of(sweep, &Outcome::isDefect, &SweptBlock::outcome);
  for (const SweptBlock& swept : sweep) {
    if (swept.isCounted() && !(anyIsRight && swept.outcome.isDefect())) blocks.push_back(&swept);
  }
  if (blocks.size() < 2) return "";
  const BlockContrast loads{"reads", "sectors", &MemoryTotals::loads, [](const LineCost& line) {
                              return !line.shared && line.access == LineCost::Access::Load;
                            }};
  const BlockContrast stores{"writes", "sectors", &MemoryTotals::stores, [](const LineCost& line) {
                               return !line.shared && line.access != LineCost::Access::Load;
                             }};
  const BlockContrast banks{"takes", "shared-memory passes", &MemoryTotals::shared,
                            [](const LineCost& line) { return line.shared; }};
  const MemoryTotals first(*blocks[0]->outcome.memory);
  const bool storesLead = first.stores.transactions > 2 * first.loads.transactions;
  std::vector<std::string> sentences{contrastIn(blocks, storesLead ? stores : loads)};
  if (sentences[0].empty()) sentences[0] = contrastIn(blocks, storesLead ? loads : stores);
  sentences.push_back(contrastIn(blocks, banks));
  std::erase(sentences, "");
  if (sentences.empty()) return "These block sizes differ little in their memory accesses.";
  return fmt::to_string(fmt::join(sentences, " "));
}

TextTable sweepMemoryTable(const Sweep& sweep) {
  TextTable table{
      {"Block", "Sectors", "Per request", "Fewest", "Shared passes", "Lanes", "Fetches", "Idle threads"}};
  for (const SweptBlock& swept : sweep) {
    std::vector<std::string>& row = table.emplace_back(table[0].size());
    row[0] = blockName(swept.block());
    if (!swept.isCounted()) continue;
    const MemoryTotals totals(*swept.outcome.memory);
    const AccessCounts global = totals.global();
    const auto ifAny = [](const AccessCounts& counts, double value) {
      return counts.requests > 0 ? fmt::format("{:.1f}", value) : "";
    };
    row = {row[0],
           grouped(std::llround(global.transactions)),
           ifAny(global, global.perRequest()),
           ifAny(global, global.fewestPerRequest()),
           ifAny(totals.shared, totals.shared.perRequest()),
           shareText(totals.activeShare()),
           totals.fetchesPerPixel ? fmt::format("{:.2f}", *totals.fetchesPerPixel) : "",
           shareText(totals.idleShare)};
  }
  for (std::size_t column = table[0].size(); column-- > 1;) {
    if (std::all_of(table.begin() + 1, table.end(), [&](const auto& row) { return row[column].empty(); })) {
      for (std::vector<std::string>& row : table)
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
  }
  return table;
}

}  // namespace seamscope
