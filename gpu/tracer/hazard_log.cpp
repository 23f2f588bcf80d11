#include "gpu/tracer/hazard_log.hpp"

namespace seamscope::tracer {

void HazardLog::beginLaunch(const Launch& launch) {
  ++launches_;
  blockSize_ = launch.block;
}

Hazard& HazardLog::add(const Incident& incident) {
  const auto& [kind, actor, other, memory, offset, bytes] = incident;
  const bool acrossBlocks = other.site != nullptr && other.thread.turn != actor.thread.turn;
  std::uint64_t key = memory == nullptr ? 0 : memory->number + 1;
  key = key << 16 | actor.site->number;
  key = key << 17 | (other.site == nullptr ? 0 : other.site->number + 1);
  key = key << 4 | static_cast<unsigned>(kind);
  key = key << 1 | unsigned{acrossBlocks};

  Entry*& entry = byKey_[key];
  if (entry == nullptr) {
    entry = &entries_.emplace_back(Entry{
        incident,
        {.kind = kind, .launch = launches_ - 1, .blockSize = blockSize_, .acrossBlocks = acrossBlocks}});
    if (memory != nullptr)
      entry->hazard.spot = memory->spotAt(offset, bytes, footprints_.placeAcross(actor.thread));
  }
  entry->atManyAddresses |= offset != entry->first.offset;
  if (!entry->readerActed && racesWithRead(incident)) {
    std::vector<ThreadId>& idle = entry->idleReaders;
    entry->readerActed = !footprints_.isIdle(other.thread);
    if (idle.empty() || idle.back() != other.thread) idle.push_back(other.thread);
  }
  ++entry->hazard.count;
  return entry->hazard;
}

void HazardLog::endLaunch() {
  for (Entry& entry : entries_) {
    for (const ThreadId reader : std::exchange(entry.idleReaders, {}))
      entry.readerActed |= !footprints_.isIdle(reader);
  }
  const auto actorOf = [this](const Party& party) {
    Actor actor{party.site->deed, party.site->places};
    footprints_.locate(actor, party.thread);
    return actor;
  };
  for (; located_ < entries_.size(); ++located_) {
    Entry& entry = entries_[located_];
    entry.hazard.actor = actorOf(entry.first.actor);
    if (entry.first.other.site != nullptr) entry.hazard.other = actorOf(entry.first.other);
  }
}

bool HazardLog::racesWithRead(const Incident& incident) {
  return (incident.kind == Hazard::Kind::GlobalRace || incident.kind == Hazard::Kind::SharedRace) &&
         incident.other.site->deed == Actor::Deed::Read;
}

/// A read by threads outside the image, with clamped coordinates, that then write nothing. Or a look
/// before a store that any stale value leaves right: `if (v > *most) atomicMax(most, v)`, the first guess of
/// a compare-and-swap loop, or `if (!*flag) *flag = 1`. Stores that differ are a hazard of their own.
bool HazardLog::isIdiom(const Entry& entry) {
  const auto& [kind, actor, other, memory, offset, bytes] = entry.first;
  if (!racesWithRead(entry.first)) return false;
  if (!entry.readerActed) return true;
  return actor.site->deed == Actor::Deed::Atomic ? other.site->precedesAtomic
                                                 : other.site->precedesStore && !entry.atManyAddresses;
}

std::vector<Hazard> HazardLog::hazards() const {
  std::vector<Hazard> all;
  for (const Entry& entry : entries_) {
    if (isIdiom(entry)) continue;
    all.push_back(entry.hazard);
    all.back().accumulates = entry.first.actor.site->followsRead;
  }
  return all;
}

}  // namespace seamscope::tracer
