#pragma once

#include "gpu/ptx/checks/state.hpp"

extern "C" {
__constant__ seamscope::ptx::Pass seamscope_pass;
}

// Who the calling thread is, and what it and its block remember between two checks.
namespace seamscope::ptx {

#define CHECK static __device__ __forceinline__

using Word = unsigned long long;

/// Telling the compiler that it is global memory spares it a test at each access.
template <typename Value>
CHECK Value* at(std::uint64_t address) {
  return static_cast<Value*>(__cvta_global_to_generic(address));
}

CHECK Word* words(std::uint64_t* place) {
  return reinterpret_cast<Word*>(place);
}

// These see what the threads of the own block have stored, and may be served by the L1 cache.
CHECK std::uint32_t loadInBlock(const std::uint32_t* place) {
  std::uint32_t value;
  asm volatile("ld.relaxed.cta.global.u32 %0, [%1];" : "=r"(value) : "l"(place) : "memory");
  return value;
}
CHECK std::uint64_t loadInBlock(const std::uint64_t* place) {
  std::uint64_t value;
  asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(place) : "memory");
  return value;
}

template <typename Value>
CHECK Value loadInDevice(const Value* place) {
  return *static_cast<const volatile Value*>(place);
}

// Most calls change nothing, and a load costs far less than an atomic that all threads make.
CHECK void setBits(std::uint32_t* place, std::uint32_t bits) {
  if ((loadInBlock(place) & bits) != bits) atomicOr(place, bits);
}
CHECK void raiseTo(std::uint32_t* place, std::uint32_t value) {
  if (loadInBlock(place) < value) atomicMax(place, value);
}

CHECK const Pass& pass() {
  return seamscope_pass;
}
CHECK Outcome& outcome() {
  return *at<Outcome>(pass().outcome);
}
CHECK const Site& siteAt(std::uint32_t number) {
  return at<const Site>(pass().sites)[number];
}
CHECK void noteFact(std::uint32_t site, std::uint32_t facts) {
  setBits(at<std::uint32_t>(pass().siteFacts) + site, facts);
}

CHECK std::uint32_t threadsInBlock() {
  return blockDim.x * blockDim.y * blockDim.z;
}
CHECK std::uint32_t ownRank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
CHECK std::uint64_t ownBlock() {
  return pass().firstBlock + blockIdx.x;
}
CHECK std::uint64_t ownThread() {
  return ownBlock() << 10 | ownRank();
}

CHECK std::uint64_t slot() {
  return pass().slots + blockIdx.x * pass().slotBytes;
}
CHECK BlockState& blockState() {
  return *at<BlockState>(slot());
}

/// A thread's words. Each kind lies side by side for the whole block, so that a warp reads it at once.
enum ThreadWord {
  ClockWord,
  /// The buckets of the sites that it has run since it last waited.
  VisitedWord,
  // Each of these three is an address above a site.
  LastReadWord,
  LastWriteWord,
  LockWord,
  SignalsWord,
  /// From here on, for each lane of its warp, the time before which that lane's accesses precede its own.
  LanesMetWord,
};
static_assert(LanesMetWord + 8 == wordsPerThread);

CHECK std::uint64_t& wordOf(int word, std::uint32_t rank = ownRank()) {
  return at<std::uint64_t>(slot() + sizeof(BlockState))[word * threadsInBlock() + rank];
}

/// Time is counted as by a Lamport clock: it ticks at each barrier, meeting of a warp and release.
struct Clock {
  static constexpr std::uint32_t end = 0xFFFF;

  std::uint32_t time;
  /// When it passed its last barrier, and when it last met its whole warp.
  std::uint32_t phaseStart;
  std::uint32_t warpMet;
  std::uint32_t lastSite;
  /// It has been stamped on a cell since then.
  std::uint32_t stamped;
  std::uint32_t metSomeLanes;
  // Since its last barrier.
  std::uint32_t fenced;
  std::uint32_t acquired;
};

struct alignas(8) Signals {
  std::uint32_t barriersPassed;
  std::uint32_t released;
};

CHECK Clock ownClock() {
  const auto low = static_cast<std::uint32_t>(wordOf(ClockWord));
  const auto high = static_cast<std::uint32_t>(wordOf(ClockWord) >> 32);
  return {low & 0xFFFF,   low >> 16,      high & 0xFFFF,  high >> 16 & 0xFFF,
          high >> 28 & 1, high >> 29 & 1, high >> 30 & 1, high >> 31};
}
CHECK void setClock(const Clock& clock) {
  const std::uint32_t high = clock.warpMet | clock.lastSite << 16 | clock.stamped << 28 |
                             clock.metSomeLanes << 29 | clock.fenced << 30 | clock.acquired << 31;
  wordOf(ClockWord) = std::uint64_t{high} << 32 | clock.phaseStart << 16 | clock.time;
}

CHECK Signals& signalsOf(std::uint32_t rank = ownRank()) {
  return reinterpret_cast<Signals&>(wordOf(SignalsWord, rank));
}

CHECK std::uint32_t tickAfter(std::uint32_t time) {
  if (time + 1 >= Clock::end) outcome().clockOverflowed = 1;
  return min(time + 1, Clock::end);
}

CHECK std::uint64_t bucketOf(std::uint32_t site) {
  return std::uint64_t{1} << site % BlockState::siteBuckets;
}

/// Its number in the whole grid.
CHECK std::uint64_t serialOf(std::uint64_t thread) {
  return (thread >> 10) * threadsInBlock() + (thread & 1023);
}

CHECK void taint(std::uint64_t thread, Taint reason) {
  if (pass().taints != 0)
    setBits(at<std::uint32_t>(pass().taints) + serialOf(thread) / 4, reason << 8 * (serialOf(thread) % 4));
}

CHECK LoadUse& ownLoadUse() {
  return at<LoadUse>(pass().loadUses)[serialOf(ownThread())];
}

CHECK void noteUse(LoadBits loads) {
  if (pass().loadUses == 0) return;
  LoadUse& use = ownLoadUse();
  if ((use.excused & loads) != 0) outcome().usedExcusedLoad = 1;
  if ((use.used & loads) != loads) use.used |= loads;
}

/// Whether the calling thread dropped that load's value in the survey.
CHECK bool excuseLoad(LoadBits load) {
  if (pass().loadUses == 0 || (ownLoadUse().used & load) != 0) return false;
  ownLoadUse().excused |= load;
  return true;
}

}  // namespace seamscope::ptx
