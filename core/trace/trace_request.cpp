#include "core/trace/trace_request.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/array/planes.hpp"
#include "core/trace/miniature.hpp"

namespace seamscope {
namespace {

/// About half a second of one core.
constexpr std::uint64_t budget = 40'000'000;
/// No kernel fits more into the budget, and the first try at a larger image is at a quarter of it.
constexpr double mostTracedPixels = 1 << 20;

std::string keyOf(const Launch& launch) {
  std::string key = keyWithoutBuffers(launch);
  for (const Argument& argument : launch.arguments) {
    if (const auto* buffer = std::get_if<BufferId>(&argument)) key += fmt::format(" #{}", buffer->index);
    const auto* packed = std::get_if<Packed<BufferId>>(&argument);
    if (packed == nullptr) continue;
    for (const auto& link : packed->links) key += fmt::format(" #{}", link.buffer.index);
  }
  return key;
}

/// A launch that repeats an earlier one touches what that one did, unless the data decide. Returns how many
/// launches come before the first that is left out.
std::size_t dropRepeats(Plan& plan) {
  std::set<std::string> seen;
  std::optional<std::size_t> before;
  std::erase_if(plan.launches, [&](const Launch& launch) {
    const bool repeats = !seen.insert(keyOf(launch)).second;
    if (repeats && !before) before = seen.size();
    return repeats;
  });
  return before.value_or(SIZE_MAX);
}

/// The tracer sees a planar result as one tall picture.
void mergePlanes(Trace& trace, const Buffer& result) {
  const int rows = result.picture().height;
  const auto merge = [&](std::optional<Pixel>& pixel) {
    if (pixel && pixel->y > 0) pixel->y -= std::min(pixel->y / rows, result.planes - 1) * rows;
  };
  for (Hazard& hazard : trace.hazards) {
    merge(hazard.spot.pixel);
    for (Actor* actor : {&hazard.actor, hazard.other ? &*hazard.other : nullptr}) {
      if (actor == nullptr) continue;
      merge(actor->pixel);
      actor->cover = {actor->cover.x, actor->cover.y % rows, actor->cover.width, actor->cover.height % rows};
    }
  }
  for (auto& [kind, map] : trace.maps) map = largestOfPlanes(map, result.planes);
  if (!trace.untouched.empty()) trace.untouched = largestOfPlanes(trace.untouched, result.planes);
}

Trace traceOnce(Plan plan, bool mayGiveUp, Tracer& tracer, Progress& progress) {
  return traceWhole(std::move(plan), tracer, {budget, mayGiveUp}, progress);
}

Trace traceWholeOrSmaller(const TraceRequest& request, Tracer& tracer, Progress& progress) {
  auto pixels = static_cast<double>(request.plan.resultBuffer().layout.pixels());
  if (pixels <= mostTracedPixels) {
    Trace trace = traceOnce(request.plan, true, tracer, progress);
    if (trace.overrun == 0) return trace;
    pixels *= 0.8 / trace.overrun;
  } else {
    pixels = mostTracedPixels / 4;
  }
  for (int triesLeft = 2;; --triesLeft) {
    const std::optional<Miniature> miniature = Miniature::of(request, pixels);
    if (!miniature) return traceOnce(request.plan, false, tracer, progress);
    Trace trace = traceOnce(miniature->plan(), triesLeft > 0, tracer, progress);
    if (trace.overrun == 0) return miniature->enlarged(std::move(trace));
    pixels = std::min(pixels, static_cast<double>(miniature->size().pixels())) * 0.8 / trace.overrun;
  }
}

}  // namespace

std::string keyWithoutBuffers(const Launch& launch) {
  const auto& [kernel, grid, block, sharedBytes, arguments] = launch;
  std::string key = fmt::format("{} {} {} {} {} {} {} {}", kernel, grid.x, grid.y, grid.z, block.x, block.y,
                                block.z, sharedBytes);
  for (const Argument& argument : arguments) {
    if (const auto* whole = std::get_if<int>(&argument)) key += fmt::format(" {}", *whole);
    if (const auto* real = std::get_if<float>(&argument)) key += fmt::format(" {}f", *real);
    if (const auto* packed = std::get_if<Packed<BufferId>>(&argument))
      key.append(reinterpret_cast<const char*>(packed->bytes.data()), packed->bytes.size());
  }
  return key;
}

Plan withInput(Plan plan, const Image& input) {
  for (Buffer& buffer : plan.buffers) {
    const bool filled = buffer.contents == Contents::Input || buffer.contents == Contents::Copy;
    if (filled && buffer.image.empty()) buffer.image = input;
  }
  return plan;
}

bool sameWork(const Plan& first, const Plan& second) {
  const auto sameBuffer = [](const Buffer& one, const Buffer& other) {
    return one.image.isSameAs(other.image) && one.layout == other.layout && one.contents == other.contents &&
           one.spacing == other.spacing;
  };
  return first.program == second.program && first.result().index == second.result().index &&
         std::ranges::equal(first.buffers, second.buffers, sameBuffer) &&
         std::ranges::equal(first.launches, second.launches, {}, keyOf, keyOf);
}

Trace traceWhole(Plan plan, Tracer& tracer, const TraceLimits& limits, Progress& progress) {
  const std::size_t exact = dropRepeats(plan);
  Trace trace = tracer.trace(plan, limits, progress);
  std::erase_if(trace.hazards, [exact](
                                   const Hazard& hazard) {  // a launch that was left out may have written it
    return hazard.launch >= exact && hazard.kind == Hazard::Kind::UninitializedRead && !hazard.spot.shared;
  });
  if (exact != SIZE_MAX) trace.untouched = {};
  if (plan.resultBuffer().planes > 1) mergePlanes(trace, plan.resultBuffer());
  return trace;
}

Trace traceWithinBudget(const TraceRequest& request, Tracer& tracer, Progress& progress) {
  try {
    return traceWholeOrSmaller(request, tracer, progress);
  } catch (const Cancelled&) {
    throw;
  } catch (const CompileError& error) {
    const SourceMessage& first = error.messages().at(0);
    return untraced(fmt::format("The emulator cannot compile it{}: {}.",
                                first.place.line > 0 ? " at " + describe(first.place) : "", first.text));
  } catch (const std::exception&) {
    return untraced(currentErrorMessage());
  }
}

}  // namespace seamscope
