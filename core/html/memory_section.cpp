#include "core/html/memory_section.hpp"

#include "core/memory/cost_text.hpp"

namespace seamscope {

Markup memorySection(const std::shared_ptr<const MemoryCost>& cost, const ReadSource& sources) {
  if (!cost || cost->kernels.empty()) return {};
  Markup kernels;
  for (const KernelCost& kernel : cost->kernels) {
    kernels += Markup::of(R"(<h3>{}</h3><div class="lines">{}</div><p class="muted">{}</p>)",
                          {kernelTitle(kernel), tableOf(lineTable(kernel, sources)), launchFacts(kernel)});
  }
  return Markup::of("<section><h2>Memory accesses</h2>{}</section>", {kernels});
}

}  // namespace seamscope
