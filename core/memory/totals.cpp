#include "core/memory/totals.hpp"

namespace seamscope {

MemoryTotals::MemoryTotals(const MemoryCost& cost) {
  double threads = 0;
  double mostSectors = 0;
  for (const KernelCost& kernel : cost.kernels) {
    const double before = global().transactions;
    for (const LineCost& line : kernel.lines)
      (line.shared ? shared : line.access == LineCost::Access::Load ? loads : stores).add(line.counts);
    if (const double sectors = global().transactions - before;
        sectors > mostSectors && !kernel.input.empty()) {
      mostSectors = sectors;
      fetchesPerPixel = kernel.fetchesPerPixel;
    }
    threads += static_cast<double>(kernel.blocks * kernel.block.count());
    idleShare += kernel.idleThreads;
  }
  if (threads > 0) idleShare /= threads;
}

AccessCounts MemoryTotals::global() const {
  AccessCounts all = loads;
  all.add(stores);
  return all;
}

double MemoryTotals::activeShare() const {
  AccessCounts all = global();
  all.add(shared);
  return all.activeShare();
}

}  // namespace seamscope
