#include "gpu/ptx_tracer/hazards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/capture/names.hpp"
#include "core/plan/launches.hpp"
#include "core/support/text.hpp"

namespace seamscope::ptx {
namespace {

Actor actorOf(const PassContext& pass, std::size_t site, std::uint64_t thread) {
  static_assert(static_cast<int>(Site::Shuffle) == static_cast<int>(Actor::Action::Shuffle));
  return {static_cast<Actor::Action>(pass.sites[site].site.action), pass.sites[site].places,
          indexIn(pass.grid, thread >> 10), indexIn(pass.block, thread & 1023)};
}

Spot spotOf(const PassContext& pass, const Incident& incident, std::int64_t offset) {
  const Site& site = pass.sites[incident.key.site].site;
  if (site.action == Site::Shuffle)
    return {.memory = nameOfShuffle(incident.key.site), .shared = true, .subscript = std::to_string(offset)};
  if (incident.key.region == 0) return {.offset = offset};
  const NamedRegion& region = pass.regions[incident.key.region - 1];
  const std::int64_t bytes = std::max<std::int64_t>(
      region.narrowestAccess > 0 ? static_cast<std::int64_t>(region.narrowestAccess) : site.bytes, 1);
  Spot spot{.memory = region.array != nullptr ? nameOfSharedArray(region.array->name) : "table",
            .shared = region.array != nullptr,
            .buffer = region.buffer,
            .size = counted(region.bytes, "byte"),
            .beforeStart = offset < 0,
            .hasDeclaredSize = region.array != nullptr && region.array->bytes > 0,
            .offset = offset};
  if (region.bytes > site.bytes || offset != 0)
    spot.subscript = fmt::format("[{}]", (offset < 0 ? offset - bytes + 1 : offset) / bytes);
  return spot;
}

/// Returns false for a race that correct code has. The idioms are those of tracer::HazardLog.
bool judgeRace(Hazard& race, const PassContext& pass, const Incident& incident) {
  const auto has = [&](Incident::Fact fact) { return (incident.facts & fact) != 0; };
  const auto accumulates = [&](std::size_t site) {
    return (pass.sites[site].site.manner & Site::Accumulates) != 0;
  };
  const auto factsOf = [&](std::size_t site) {
    return pass.siteFacts[site] | (accumulates(site) ? WritesOtherValue | FollowsRead : 0U);
  };
  const std::uint32_t writer = factsOf(incident.key.site);
  const std::uint32_t other = factsOf(incident.key.otherSite);
  race.kind = race.spot.shared ? Hazard::Kind::SharedRace : Hazard::Kind::GlobalRace;
  race.acrossWarps = has(Incident::AcrossWarps);
  race.accumulates = (writer & FollowsRead) != 0;
  if (race.other->action != Actor::Action::Read) {
    if (has(Incident::PlainWrites) && ((writer | other) & WritesOtherValue) == 0)
      race.kind = Hazard::Kind::SameValue;
    return true;
  }

  race.barrierBetween = has(Incident::BarrierBetween);
  race.readComesFirst = has(Incident::ReadComesFirst);
  race.writeComesFirst = has(Incident::WriteComesFirst);
  if (accumulates(incident.key.site)) return true;
  if (race.actor.action != Actor::Action::Atomic) {
    const bool readsOwnValue = !has(Incident::ReadsOthersValue) && (writer & WritesOtherValue) == 0;
    return !readsOwnValue && ((other & PrecedesStore) == 0 || has(Incident::ManyAddresses));
  }
  if ((other & PrecedesAtomic) == 0) return true;
  race.guardsAtomic = (pass.sites[incident.key.site].site.manner & Site::Swaps) == 0;
  return race.guardsAtomic;
}

}  // namespace

std::vector<Hazard> hazardsOf(const PassContext& pass, std::vector<Incident> incidents) {
  std::ranges::sort(incidents, {}, [](const Incident& incident) {
    const Incident::Key key = incident.key;
    return std::array<std::uint64_t, 5>{key.site, key.otherSite, key.kind, key.region, key.acrossBlocks};
  });
  std::vector<Hazard> hazards;
  for (const Incident& incident : incidents) {
    using enum Hazard::Kind;
    const Incident::Example& example =
        incident.examples[(incident.facts & Incident::HasInteriorExample) != 0 ? 1 : 0];
    Hazard hazard{.kind = std::array{GlobalRace, DivergentBarrier, UninitializedRead, OutOfBounds, BlockScope,
                                     PaddingRead, PaddingWrite}
                              .at(incident.key.kind),
                  .blockSize = pass.block,
                  .spot = spotOf(pass, incident, example.offset),
                  .actor = actorOf(pass, incident.key.site, example.thread),
                  .count = incident.count,
                  .acrossBlocks = incident.key.acrossBlocks != 0};
    if (incident.key.otherSite != 0) hazard.other = actorOf(pass, incident.key.otherSite, example.other);
    if (incident.key.kind != Incident::Race || judgeRace(hazard, pass, incident))
      hazards.push_back(std::move(hazard));
  }
  return hazards;
}

std::optional<Fault> faultOf(const Outcome& outcome, std::span<const SiteSource> sites) {
  using enum Fault::Kind;
  if (outcome.stop == Outcome::None) return std::nullopt;
  const std::vector<SourcePlace>& places = sites[outcome.stopSite].places;
  return Fault{std::array{MisalignedAddress, Assertion, Crash, Timeout, IllegalAddress}.at(outcome.stop - 1),
               places.empty() ? SourcePlace() : places[0]};
}

std::string noteOnUnchecked(const std::string& kernel, const std::string& instruction) {
  if (instruction == "tex" || instruction == "tld4")
    return "Reads through textures were not checked on the GPU.";
  if (instruction.starts_with("su")) return "Reads and writes through surfaces were not checked on the GPU.";
  if (instruction == "mbarrier" || instruction == "named barriers")
    return fmt::format("{}() uses {}, so races within its blocks were not checked.", kernel, instruction);
  return fmt::format("The accesses that {}() makes with the instruction {} were not checked.", kernel,
                     instruction);
}

std::string nameOfSharedArray(const std::string& symbol) {
  const std::string name = demangled(symbol);
  // numba and Triton make these names up.
  if (name.starts_with("_cudapy_smem_")) return "shared" + name.substr(name.rfind('_') + 1);
  if (name == "global_smem") return "shared";
  return name.substr(name.rfind(':') + 1);
}

std::string nameOfShuffle(std::size_t site) {
  return "shuffle " + std::to_string(site);
}

}  // namespace seamscope::ptx
