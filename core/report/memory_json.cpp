#include <cmath>

#include "core/report/json_parts.hpp"
#include "core/trace/memory_cost.hpp"

namespace seamscope {

void addMemoryCost(Json& document, const MemoryCost& cost) {
  Json lines = Json::array();
  Json kernels = Json::array();
  for (const KernelCost& kernel : cost.kernels) {
    for (const auto& [place, shared, access, counts, example] : kernel.lines) {
      lines.push_back({{"kernel", kernel.kernel},
                       {"file", place.file},
                       {"line", place.line},
                       {"space", shared ? "shared" : "global"},
                       {"access", access == LineCost::Access::Load ? "load" : "store"},
                       {"atomic", access == LineCost::Access::Atomic},
                       {"requests", std::llround(counts.requests)},
                       {"transactions", std::llround(counts.transactions)},
                       {"fewest_transactions", std::llround(counts.fewest)},
                       {"active_share", counts.activeShare()}});
    }
    const bool hasInput = !kernel.input.empty();
    kernels.push_back({{"kernel", kernel.kernel},
                       {"block", {kernel.block.x, kernel.block.y, kernel.block.z}},
                       {"launches", kernel.launches},
                       {"blocks", kernel.blocks},
                       {"blocks_counted", kernel.blocksCounted},
                       {"idle_threads", std::llround(kernel.idleThreads)},
                       {"input", hasInput ? Json(kernel.input) : Json()},
                       {"fetches_per_pixel", hasInput ? Json(kernel.fetchesPerPixel) : Json()}});
  }
  document["memory"] = lines;
  document["memory_kernels"] = kernels;
}

}  // namespace seamscope
