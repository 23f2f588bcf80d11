#include "core/check/race_probe.hpp"

#include "core/plan/launches.hpp"
#include "core/trace/miniature.hpp"

namespace seamscope {

bool isPlainRunEnough(const Job& job, const Preparation& work, const PrepareRequest& request) {
  constexpr std::uint64_t budget = 4'000'000;
  // What runs in a child process is confined only while it is watched.
  if (!work.watched || !request.device.info().emulated || work.plan.timeoutSeconds > 0 || !work.onEmulator ||
      !job.isTraced() || job.shake.value_or(false) ||
      work.plan.resultBuffer().layout.pixels() < largeImagePixels)
    return false;
  try {
    const std::optional<Miniature> few = Miniature::of(work.onEmulator(), 0);
    if (!few) return false;
    const Trace trace =
        traceWhole(few->plan(), request.device.sandbox().trialTracer(), {budget, true}, request.progress);
    const auto isSameInAnyOrder = [](const Hazard& hazard) {
      return hazard.kind == Hazard::Kind::WrongHalo ||
             (hazard.kind == Hazard::Kind::OutOfBounds && !hazard.spot.shared &&
              hazard.actor.action == Actor::Action::Read);
    };
    return trace.overrun == 0 && !trace.fault && trace.gaps.empty() &&
           std::ranges::all_of(trace.hazards, isSameInAnyOrder);
  } catch (const Error&) {  // the check's own trace meets it again, and reports it
    return false;
  }
}

}  // namespace seamscope
