#include "tests/support/tracing.hpp"

#include "core/diagnosis/traced/detectors.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope::test {

TracedAnswer traceAlone(const Job& job, Device& device) {
  Progress progress;
  WorkloadCaches caches;
  Preparation work;
  const PrepareRequest request{
      job.image, job.conversion, job.block, {},      [](const Layout&) { return std::nullopt; },
      false,     device,         caches,    progress};
  job.workload->prepare(request, work);
  const bool emulated = device.info().emulated;
  Sandbox& sandbox = device.sandbox();
  const Trace trace = traceWhole(emulated ? work.onEmulator().plan : withInput(work.plan, work.input),
                                 emulated ? sandbox.tracer() : sandbox.deviceTracer(),
                                 {.budget = 100'000'000, .seconds = 10}, progress);

  Evidence evidence{.comparison = {Image(work.plan.resultBuffer().picture())},
                    .trace = std::make_shared<const Trace>(trace)};
  for (const auto detect : {detectDivergentBarrier, detectGlobalRace, detectSharedRace, detectOutOfBounds,
                            detectUninitializedRead}) {
    const std::optional<Finding> finding = detect(evidence);
    if (!finding) continue;
    TracedAnswer answer{std::string(nameOf(finding->cause)), {}, finding->message, trace.gaps};
    for (const Finding::Place& place : finding->places) answer.lines.insert(place.source.line);
    return answer;
  }
  return {.gaps = trace.gaps};
}

}  // namespace seamscope::test
