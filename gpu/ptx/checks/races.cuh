#pragma once

#include "gpu/ptx/checks/incidents.cuh"

// Holds each access against the last write and two reads of its memory. The rules are those of
// gpu/tracer/ordering.hpp and watch_signals.cpp, for threads that run at the same time.
namespace seamscope::ptx {

/// Who made an access, and when. 0 stands for never.
struct Stamp {
  enum Bit : std::uint64_t {
    Atomic = 1,
    BlockScoped = 2,
    /// In shared memory: a volatile read, or a write that sets a flag after a fence.
    Flag = 4,
    /// A read of what its own thread has just written.
    OwnValue = 8,
  };

  std::uint64_t bits;

  __device__ std::uint64_t block() const { return bits >> 42; }
  __device__ std::uint32_t rank() const { return bits >> 32 & 1023; }
  __device__ std::uint64_t thread() const { return bits >> 32; }
  __device__ std::uint32_t time() const { return bits >> 16 & 0xFFFF; }
  __device__ std::uint32_t site() const { return bits >> 4 & (mostSites - 1); }
  __device__ std::uint64_t party() const { return partyOf(thread(), site()); }
  __device__ bool has(Bit bit) const { return (bits & bit) != 0; }
};

enum Scope : std::uint32_t { NoScope, BlockScope, DeviceScope };

CHECK std::uint32_t* releaseOf(std::uint64_t block, Scope scope) {
  return at<std::uint32_t>(pass().releases) + 2 * block + (scope == DeviceScope ? 0 : 1);
}

CHECK std::uint32_t timeOfMeeting(const Clock& clock, std::uint32_t lane) {
  if (clock.metSomeLanes == 0) return clock.warpMet;
  return max(clock.warpMet,
             static_cast<std::uint32_t>(wordOf(LanesMetWord + lane / 4) >> 16 * (lane % 4) & 0xFFFF));
}

/// Whether a GPU is bound to finish that access before the calling thread's next one.
CHECK bool precedes(Stamp stamp, const Clock& clock) {
  if (stamp.bits == 0 || stamp.thread() == ownThread()) return true;
  if (stamp.block() != ownBlock()) {
    return loadInBlock(&blockState().acquired) != 0 &&
           stamp.time() < loadInDevice(releaseOf(stamp.block(), DeviceScope));
  }
  if (stamp.time() < clock.phaseStart || stamp.time() == Clock::end || pass().hasUnknownOrder != 0)
    return true;
  if (stamp.rank() / 32 == ownRank() / 32 && stamp.time() < timeOfMeeting(clock, stamp.rank() % 32))
    return true;
  return clock.acquired != 0 && stamp.time() < loadInBlock(&signalsOf(stamp.rank()).released);
}

/// Whether two accesses may meet with nothing to order them.
CHECK bool areCompatible(Stamp first, Stamp second) {
  const Stamp both{first.bits & second.bits};
  return both.has(Stamp::Flag) ||
         (both.has(Stamp::Atomic) &&
          (!Stamp{first.bits | second.bits}.has(Stamp::BlockScoped) || first.block() == second.block()));
}

/// One of the two is the calling thread's.
extern "C" __device__ __noinline__ void seamscope_report_race(std::uint64_t writerBits,
                                                              std::uint64_t otherBits, std::int32_t region,
                                                              std::int64_t offset) {
  const Stamp writer{writerBits};
  const Stamp other{otherBits};
  const bool acrossBlocks = writer.block() != other.block();
  std::uint32_t facts = acrossBlocks || writer.rank() / 32 != other.rank() / 32 ? Incident::AcrossWarps : 0U;
  if (siteAt(other.site()).action == Site::Read) {
    if (other.time() > writer.time() && pass().hasBarriers != 0) facts |= Incident::BarrierBetween;
    if (!other.has(Stamp::OwnValue)) facts |= Incident::ReadsOthersValue;
    const bool writes = writer.thread() == ownThread();
    if ((wordOf(VisitedWord) & bucketOf((writes ? other : writer).site())) != 0)
      facts |= writes ? Incident::ReadComesFirst : Incident::WriteComesFirst;
  } else if (!Stamp{writer.bits | other.bits}.has(Stamp::Atomic)) {
    facts |= Incident::PlainWrites;
  }
  seamscope_report(Incident::Race, writer.party(), other.party(), region, offset, facts);
  const Taint reason = static_cast<std::uint32_t>(region) < pass().sharedRegions ? RacesInSharedMemory
                       : acrossBlocks                                            ? RacesAcrossBlocks
                                                                                 : RacesWithinBlock;
  taint(other.thread(), reason);
  if (siteAt(other.site()).action != Site::Read) taint(writer.thread(), reason);
  if (!acrossBlocks) return;

  // A wider atomic or fence would have prevented it.
  const auto isToBlame = [&](Stamp stamp) {
    return Stamp{writer.bits & other.bits}.has(Stamp::Atomic) && stamp.has(Stamp::BlockScoped) &&
           siteAt(stamp.site()).action == Site::Atomic;
  };
  const Stamp earlier = writer.thread() == ownThread() ? other : writer;
  const bool wasHandedOn = loadInBlock(&blockState().acquired) != 0 &&
                           earlier.time() < loadInDevice(releaseOf(earlier.block(), BlockScope));
  const std::uint64_t culprit = isToBlame(writer)  ? writer.party()
                                : isToBlame(other) ? other.party()
                                : wasHandedOn      ? partyOf(loadInDevice(&outcome().blockFenceThread),
                                                             loadInDevice(&outcome().blockFenceSite))
                                                   : 0;
  if (siteOfParty(culprit) != 0) seamscope_report(Incident::BlockScope, culprit, 0, region, offset, 0);
}

/// An access within its region.
struct Touch {
  std::int32_t region;
  std::uint64_t offset;
  bool shared;
  Stamp now;

  __device__ Stamp load(const std::uint64_t& place) const {
    return {shared ? loadInBlock(&place) : loadInDevice(&place)};
  }
  __device__ Stamp exchange(std::uint64_t& place, std::uint64_t bits) const {
    return {shared ? atomicExch_block(words(&place), bits) : atomicExch(words(&place), bits)};
  }
  /// A reader and a writer each leave a stamp and then look for the other's, so one of them finds it.
  __device__ void fence() const { shared ? __threadfence_block() : __threadfence(); }
  __device__ bool racesWith(Stamp stamp, const Clock& clock) const {
    return !precedes(stamp, clock) && !areCompatible(stamp, now);
  }
};

/// It is greater between blocks than between warps, and least within a warp.
CHECK int distanceBetween(Stamp first, Stamp second) {
  return -__clz(static_cast<int>((first.thread() ^ second.thread()) / 32));
}

/// Returns the last write.
CHECK Stamp stampRead(const Touch& touch, Cell& cell, const Clock& clock) {
  // The two that are kept lie as far apart as any, so that a later write races with one if it does with any.
  const Stamp first = touch.load(cell.reads[0]);
  if (precedes(first, clock)) {
    const Stamp replaced = touch.exchange(cell.reads[0], touch.now.bits);
    if (!precedes(replaced, clock)) touch.exchange(cell.reads[1], replaced.bits);
    touch.fence();
  } else if (const Stamp second = touch.load(cell.reads[1]);
             precedes(second, clock) || distanceBetween(first, touch.now) > distanceBetween(first, second)) {
    touch.exchange(cell.reads[1], touch.now.bits);
    touch.fence();
  }
  return touch.load(cell.write);
}

/// Returns the write before it. `rivals` gets the accesses that it races with.
CHECK Stamp stampWrite(const Touch& touch, Cell& cell, const Clock& clock, std::uint32_t hash, Cell& rivals) {
  const Stamp last = touch.exchange(cell.write, touch.now.bits);
  if (touch.racesWith(last, clock)) rivals.write = last.bits;
  if (!touch.now.has(Stamp::Atomic)) {
    // Where racing writes differ at all, two that follow each other here do. The low bit keeps it from 0.
    const std::uint64_t value = (touch.now.bits & ~std::uint64_t{0xFFFF}) | (hash % 32749 << 1 | 1);
    const Stamp other = touch.exchange(cell.value, value);
    if ((other.bits ^ value) << 48 != 0 && !precedes(other, clock))
      noteFact(touch.now.site(), WritesOtherValue);
  }
  touch.fence();
  for (int which = 0; which < 2; ++which) {
    const Stamp read = touch.load(cell.reads[which]);
    if (touch.racesWith(read, clock)) rivals.reads[which] = read.bits;
    // A compare-and-swap loop may read other memory between its first guess and its swap.
    if (read.bits != 0 && read.thread() == ownThread() &&
        (siteAt(touch.now.site()).manner & Site::Swaps) != 0)
      noteFact(read.site(), PrecedesAtomic);
  }
  return last;
}

CHECK void release(Clock& clock, Scope scope) {
  clock.time = tickAfter(clock.time);
  signalsOf().released = clock.time;
  // One lane may set a flag on behalf of those that it has met.
#pragma unroll 1
  for (std::uint32_t lane = 0; lane < 32 && (clock.metSomeLanes != 0 || clock.warpMet > clock.phaseStart);
       ++lane) {
    const std::uint32_t rank = ownRank() / 32 * 32 + lane;
    if (rank < threadsInBlock()) atomicMax(&signalsOf(rank).released, timeOfMeeting(clock, lane));
  }
  atomicMax(releaseOf(ownBlock(), scope), clock.time);
  __threadfence();
}

/// For an atomic, volatile or ordered access. Sets the stamp's bits, and returns how far a write hands on
/// what was done before it. Which write a read will see is not known yet, so each is taken to acquire.
CHECK Scope followSignal(Touch& touch, const Site& site, const Cell& cell, Clock& clock,
                         std::uint64_t address) {
  const bool isAtomic = site.action == Site::Atomic || (site.manner & Site::Ordered) != 0;
  const bool isNarrow = touch.shared || (site.manner & Site::BlockScoped) != 0;
  if (site.action != Site::Write) {
    clock.acquired = 1;
    setBits(&blockState().acquired, 1);
  }
  if (site.action == Site::Read) {
    // Tiles are often volatile too, so in shared memory this read is let off only where it meets a flag.
    touch.now.bits |= touch.shared ? Stamp::Flag : Stamp::Atomic;
    if (isAtomic) touch.now.bits |= Stamp::Atomic | (isNarrow ? Stamp::BlockScoped : 0UL);
    return NoScope;
  }

  const Scope widest = isNarrow ? BlockScope : DeviceScope;
  // A lock is opened by another instruction than the one that took it.
  std::uint64_t& lock = wordOf(LockWord);
  const bool opensLock = lock >> 12 == address << 12 >> 12 && siteOfParty(lock) != touch.now.site();
  lock = opensLock ? 0 : (site.manner & Site::Swaps) != 0 ? partyOf(address, touch.now.site()) : lock;
  auto scope = opensLock || (site.manner & Site::Releases) != 0
                   ? widest
                   : static_cast<Scope>(min(loadInBlock(&blockState().fenced), widest));

  // A flag is cleared before a barrier, and then only set as one; a tile is written at will.
  const Stamp last = touch.load(cell.write);
  const bool setsFlag =
      touch.shared && (isAtomic || clock.fenced != 0) && last.bits != 0 &&
      (last.has(Stamp::Atomic) || last.time() < max(clock.phaseStart, timeOfMeeting(clock, ownRank() % 32)));
  if (setsFlag) touch.now.bits |= Stamp::Flag;
  if (touch.shared && !isAtomic && !opensLock && !setsFlag) scope = NoScope;
  if (isAtomic || scope != NoScope) touch.now.bits |= Stamp::Atomic;
  if ((isAtomic ? widest : scope) == BlockScope) touch.now.bits |= Stamp::BlockScoped;
  return scope;
}

/// `value` is what a store writes.
CHECK void checkOrder(std::int32_t index, std::uint64_t offset, const Site& site, std::uint32_t number,
                      Clock& clock, const std::uint8_t* value) {
  const Region& region = at<const Region>(pass().regions)[index];
  const bool shared = static_cast<std::uint32_t>(index) < pass().sharedRegions;
  const std::uint64_t piece = (offset >> region.shift) - region.firstPiece;
  const std::uint32_t pieces = site.bytes >> region.shift;
  // This pass may go another way than the survey did, where the kernel races.
  if (piece >= region.pieces || pieces == 0 || piece + pieces > region.pieces) return;
  Cell* cells = at<Cell>(region.cells + (shared ? slot() : 0)) + piece;

  const std::uint64_t address = region.begin + offset;
  Touch touch{index, offset, shared, {ownThread() << 32 | std::uint64_t{clock.time} << 16 | number << 4}};
  const bool isSignal = site.action == Site::Atomic || (site.manner & (Site::Volatile | Site::Ordered)) != 0;
  const Scope scope = isSignal ? followSignal(touch, site, cells[0], clock, address) : NoScope;
  clock.stamped = 1;

  const std::uint64_t lastRead = wordOf(LastReadWord);
  const bool reads = site.action == Site::Read;
  wordOf(LastReadWord) = reads ? partyOf(address, number) : 0;
  if (reads && wordOf(LastWriteWord) == address + 1) touch.now.bits |= Stamp::OwnValue;
  if (!reads) wordOf(LastWriteWord) = address + 1;
  if (!reads && lastRead != 0 && lastRead >> 12 == address << 12 >> 12) {
    noteFact(siteOfParty(lastRead), touch.now.has(Stamp::Atomic) ? PrecedesAtomic : PrecedesStore);
    noteFact(number, FollowsRead);
  }

  // A read whose value the thread drops does no harm, and its stamp would displace that of one which does.
  const bool drops = reads && excuseLoad(site.loads);
  Cell rivals{};
  bool unwritten = false;
#pragma unroll 1
  for (std::uint32_t each = 0; each < pieces; ++each) {
    // As a third arm of the conditional below, this hangs the nvcc of CUDA 13.0.
    if (drops) {
      unwritten |= touch.load(cells[each].write).bits == 0;
      continue;
    }
    std::uint32_t hash = 0;
#pragma unroll 1
    for (std::uint32_t byte = 0; site.action == Site::Write && byte < 1U << region.shift; ++byte)
      hash = hash * 257 + value[(each << region.shift) + byte];
    const Stamp last =
        reads ? stampRead(touch, cells[each], clock) : stampWrite(touch, cells[each], clock, hash, rivals);
    if (reads && touch.racesWith(last, clock)) rivals.write = last.bits;
    unwritten |= last.bits == 0;
  }

  const auto where = static_cast<std::int64_t>(offset);
  const std::uint64_t now = touch.now.bits;
  if (rivals.write != 0)
    seamscope_report_race(reads ? rivals.write : now, reads ? now : rivals.write, index, where);
  for (const std::uint64_t read : rivals.reads) {
    if (read != 0) seamscope_report_race(now, read, index, where);
  }
  if (shared && unwritten && site.action != Site::Write && pass().hasUnknownWrites == 0) {
    seamscope_report(Incident::UninitializedRead, touch.now.party(), loadInBlock(&blockState().leftBehind),
                     index, where, 0);
  }
  if (scope != NoScope) release(clock, scope);
}

}  // namespace seamscope::ptx
