// The functions that an instrumented kernel calls. This file is compiled to PTX, which the driver links with
// the kernel's own.
#include "gpu/ptx/checks/barriers.cuh"
#include "gpu/ptx/checks/marks.cuh"
#include "gpu/ptx/checks/races.cuh"

#define HOOK extern "C" __device__ __noinline__

namespace seamscope::ptx {

CHECK Region& regionAt(std::int32_t index) {
  return at<Region>(pass().regions)[index];
}

CHECK bool holds(const Region& region, std::uint64_t address, std::uint32_t bytes) {
  return address - region.begin < region.bytes && bytes <= region.bytes - (address - region.begin);
}

/// The region that holds the address, or else one that it lies just outside of; or -1.
CHECK std::int32_t regionNear(std::uint64_t address, bool shared) {
  auto first = static_cast<std::int32_t>(shared ? 0 : pass().sharedRegions);
  auto end = static_cast<std::int32_t>(shared ? pass().sharedRegions : pass().allRegions);
  while (!shared && end - first > 2) {
    const std::int32_t middle = (first + end) / 2;
    const bool liesBefore = address < regionAt(middle).begin;
    if (liesBefore && middle + 1 == end) break;
    liesBefore ? end = middle + 1 : first = middle;
  }
  std::int32_t best = -1;
  std::int64_t least = shared ? INT64_MAX : 4096;
#pragma unroll 1
  for (std::int32_t index = first; index < end; ++index) {
    const auto offset = static_cast<std::int64_t>(address - regionAt(index).begin);
    const std::int64_t distance = max(-offset, offset + 1 - static_cast<std::int64_t>(regionAt(index).bytes));
    if (distance <= 0) return index;
    if (distance >= least) continue;
    best = index;
    least = distance;
  }
  return best;
}

CHECK bool isPrivate(std::uint64_t address) {
  std::uint32_t isParameter;
  asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(isParameter) : "l"(address));
  return isParameter != 0 || __isLocal(reinterpret_cast<const void*>(address)) != 0;
}

CHECK void leaveKernel() {
  asm volatile("exit;");
}

/// Returns the generic address at which the access is to be made: in the buffer's copy, or for a stray one in
/// a place where it does no harm.
HOOK std::uint64_t seamscope_access(std::uint64_t address, std::uint32_t number, const std::uint8_t* value) {
  const Site site = siteAt(number);
  bool shared = site.space == Site::Shared;
  if (site.space == Site::Generic) {
    if (isPrivate(address)) return address;
    shared = __isShared(reinterpret_cast<const void*>(address)) != 0;
    if (shared) address = __cvta_generic_to_shared(reinterpret_cast<const void*>(address));
  }
  // An index that is negative has wrapped round in 32 bits.
  if (shared) address = static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(address)});

  const bool knowsRegion =
      site.region >= 0 && shared == static_cast<std::uint32_t>(site.region) < pass().sharedRegions;
  const std::int32_t index = knowsRegion ? site.region : regionNear(address, shared);
  const std::uint64_t offset = index < 0 ? address : address - regionAt(index).begin;
  const bool inside = index >= 0 && holds(regionAt(index), address, site.bytes);
  const bool aligned = (address & (site.bytes - 1)) == 0;
  if (!inside || !aligned) {
    if (inside) stopAt(Outcome::Misaligned, number);
    if (!inside && pass().thorough == 0) reportStray(index, static_cast<std::int64_t>(offset), site, number);
    return reinterpret_cast<std::uint64_t>(site.action == Site::Read ? outcome().zeros : outcome().sink);
  }

  if (site.action != Site::Read) noteUse(site.loads);
  if (pass().thorough != 0) {
    Clock clock = ownClock();
    visitSite(clock, number);
    checkOrder(index, offset, site, number, clock, value);
    setClock(clock);
  } else {
    RegionUse& use = at<RegionUse>(pass().uses)[index];
    setBits(&use.sizes, site.bytes);
    if (knowsRegion) noteFact(number, HitsRegion);
    if (!shared) markBytes(index, regionAt(index), use, offset, site, number);
  }
  return shared ? reinterpret_cast<std::uint64_t>(__cvta_shared_to_generic(address))
                : regionAt(index).copy + offset;
}

/// At the start of a block, for each shared array. Every run then starts from the same values.
HOOK void seamscope_begin_shared(std::int32_t index, std::uint32_t address) {
  Region& region = regionAt(index);
  if (region.begin != address) region.begin = address;
  auto* bytes = static_cast<std::uint8_t*>(__cvta_shared_to_generic(address));
#pragma unroll 1
  for (std::uint32_t offset = ownRank(); offset < region.bytes; offset += threadsInBlock())
    bytes[offset] = region.garbage;
}

HOOK std::uint32_t seamscope_block_index(std::uint32_t axis) {
  const std::uint32_t* grid = pass().grid;
  const auto block = static_cast<std::uint32_t>(ownBlock());
  return axis == 0 ? block % grid[0] : axis == 1 ? block / grid[0] % grid[1] : block / grid[0] / grid[1];
}

HOOK std::uint32_t seamscope_grid_size(std::uint32_t axis) {
  return pass().grid[axis];
}

HOOK void seamscope_arrive(std::uint32_t number) {
  if (pass().thorough != 0) arriveAtBarrier(number);
}

HOOK void seamscope_depart(std::uint32_t number) {
  if (pass().thorough == 0) return;
  leaveBarrier();
  noteWhoIsMissing(number);
  __barrier_sync(0);
}

HOOK void seamscope_end() {
  if (pass().thorough != 0) endThread();
}

/// Before a vote or a __syncwarp(). Returns the lanes that take part.
HOOK std::uint32_t seamscope_meet(std::uint32_t mask, std::uint32_t loads) {
  const std::uint32_t present = __ballot_sync(mask, 1);
  noteUse(static_cast<LoadBits>(loads));
  if (pass().thorough != 0) meetLanes(present);
  return present;
}

/// `mode` is up, down, butterfly or index, and `lane` and `bounds` are the instruction's. If the lane that it
/// reads takes no part, this returns the value to use instead, with bit 32 set.
HOOK std::uint64_t seamscope_shuffle(std::uint32_t mask, std::uint32_t mode, std::uint32_t lane,
                                     std::uint32_t bounds, std::uint32_t number) {
  const std::uint32_t present = seamscope_meet(mask, siteAt(number).loads);
  const auto own = static_cast<int>(ownRank() % 32);
  const auto step = static_cast<int>(lane % 32);
  const auto group = static_cast<int>(bounds >> 8 & 31);
  const int limit = (own & group) | (static_cast<int>(bounds % 32) & ~group);
  const int source = mode == 0   ? own - step
                     : mode == 1 ? own + step
                     : mode == 2 ? own ^ step
                                 : (own & group) | (step & ~group);
  if ((mode == 0 ? source < limit : source > limit) || (present >> source & 1) != 0) return 0;
  if (pass().thorough != 0)
    seamscope_report(Incident::UninitializedRead, partyOf(ownThread(), number), 0, -1, source, 0);
  return std::uint64_t{1} << 32 | siteAt(number).garbage * 0x01010101;
}

HOOK void seamscope_fence(std::uint32_t number) {
  if (pass().thorough == 0) return;
  const bool isNarrow = (siteAt(number).manner & Site::BlockScoped) != 0;
  raiseTo(&blockState().fenced, isNarrow ? BlockScope : DeviceScope);
  Clock clock = ownClock();
  clock.fenced = 1;
  setClock(clock);
  if (!isNarrow || loadInBlock(&outcome().blockFenceSite) != 0) return;
  outcome().blockFenceThread = ownThread();
  outcome().blockFenceSite = number;
}

/// Now and then in every loop, so that a thread which never ends cannot hold the GPU.
HOOK void seamscope_loop(std::uint32_t number) {
  Word now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  Word start = loadInDevice(words(&outcome().startTime));
  if (start == 0) start = atomicCAS(words(&outcome().startTime), 0, now);
  if (start != 0 && now > start + pass().mostNanoseconds) stopAt(Outcome::Timeout, number);
  // After a stop, a thread may be waiting for one that has gone.
  if (loadInDevice(&outcome().stop) != Outcome::None) leaveKernel();
}

// These take the places of vprintf and __assertfail.
HOOK int seamscope_print(const char* /*format*/, const void* /*values*/) {
  return 0;
}
HOOK void seamscope_print_assertion(const char* /*text*/, const char* /*file*/, unsigned /*line*/,
                                    const char* /*function*/, std::size_t /*characterBytes*/) {}

HOOK void seamscope_stop(std::uint32_t reason, std::uint32_t number) {
  stopAt(static_cast<Outcome::Stop>(reason), number);
  leaveKernel();
}

}  // namespace seamscope::ptx
