#pragma once

#include <cstddef>
#include <cstdint>

// What the host and the checks on the GPU both read. Addresses are the device's.
namespace seamscope::ptx {

/// A stamp has room for no more.
inline constexpr std::uint32_t mostSites = 1U << 12;
inline constexpr std::uint64_t mostBlocks = 1U << 22;
inline constexpr std::uint32_t mostIncidents = 1024;
/// The widest access that is checked, in bytes.
inline constexpr std::uint32_t widestAccess = 16;

/// A set of a kernel's loads. The first bit is for those whose values are not followed, which every store is
/// taken to pass on.
using LoadBits = std::uint16_t;
inline constexpr LoadBits anyLoad = 1;

/// What one thread does with its loads.
struct LoadUse {
  /// It has passed their values on, to memory or to its warp.
  LoadBits used;
  /// The thorough pass has not checked them for races, since the survey did not use them.
  LoadBits excused;
};

/// An instruction that is checked, or several alike from one place in the source. Site 0 stands for none.
struct Site {
  enum Action : std::uint8_t { Read, Write, Atomic, Barrier, Shuffle };
  enum Space : std::uint8_t { Generic, Global, Shared };
  enum Manner : std::uint8_t {
    Volatile = 1,
    /// A load or store with a memory order, which is as good as an atomic.
    Ordered = 2,
    Releases = 4,
    /// Its scope is the block.
    BlockScoped = 8,
    /// A compare-and-swap or an exchange, which may take a lock.
    Swaps = 16,
    /// A store of a value that is computed from the one there.
    Accumulates = 32,
  };

  Action action = Read;
  Space space = Generic;
  std::uint8_t manner = 0;
  std::uint8_t bytes = 0;
  /// In the kernel's own text; 0 if it is not known.
  std::int32_t line = 0;
  /// The one region that its address is computed from, or -1 if it may lead to any.
  std::int32_t region = -1;
  /// Each byte of what a shuffle gets from an absent lane.
  std::uint32_t garbage = 0;
  /// The load that it is, or the loads whose values it passes on.
  LoadBits loads = 0;
};

/// What a pass has shown about a site.
enum SiteFact : std::uint32_t {
  /// It has been inside its own region.
  HitsRegion = 1,
  PrecedesAtomic = 2,
  PrecedesStore = 4,
  FollowsRead = 8,
  /// It has raced with a write of another value.
  WritesOtherValue = 16,
};

/// Each has a bit for every byte of a region.
enum Plane : std::uint8_t {
  ReadPlane,
  WritePlane,
  AtomicPlane,
  FirstBlockPlane,
  UndefinedReadPlane,
  PlaneCount
};

/// A buffer, a variable or a shared array.
struct Region {
  /// For a shared array, the kernel fills this in.
  std::uint64_t begin = 0;
  std::uint64_t bytes = 0;
  /// Of global memory: the copy that the kernel works on, and its planes, `planeWords` apart.
  std::uint64_t copy = 0;
  std::uint64_t planes = 0;
  std::uint64_t planeWords = 0;
  /// A plane of the bytes that hold no value from the program. If it is 0, `allUndefined` says it for all.
  std::uint64_t undefined = 0;
  /// The cells of the pieces from `firstPiece` on. For a shared array, they lie this far into a block's slot.
  std::uint64_t cells = 0;
  std::uint64_t firstPiece = 0;
  std::uint64_t pieces = 0;
  /// A stray access that lies further outside than this would end a plan's kernel.
  std::uint64_t margin = 0;
  /// Set for a buffer of the result's size, whose rows may be padded.
  std::uint32_t pitch = 0;
  std::uint32_t rowBytes = 0;
  /// A piece has 1 << shift bytes.
  std::uint32_t shift = 0;
  std::uint8_t allUndefined = 0;
  /// Each byte of a shared array at the start of a block.
  std::uint8_t garbage = 0;
};

/// What a pass has done to a region.
struct RegionUse {
  /// The range that it touched, in steps of 1 << rangeShift bytes. The start is negated, so both only rise.
  static constexpr int rangeShift = 14;
  std::uint32_t notFirstStep = 0;
  std::uint32_t endStep = 0;
  /// The sizes of its accesses, which are powers of two.
  std::uint32_t sizes = 0;
  /// For each plane, a site that has set a bit there.
  std::uint32_t sites[PlaneCount]{};
};

/// What was last done to a piece of memory, as stamps.
struct Cell {
  std::uint64_t write;
  /// The last write again, with a hash of its value in place of its site.
  std::uint64_t value;
  std::uint64_t reads[2];
};

/// All that went wrong in one way between the same two sites.
struct Incident {
  enum Kind : std::uint8_t {
    Race,
    DivergentBarrier,
    UninitializedRead,
    OutOfBounds,
    BlockScope,
    PaddingRead,
    PaddingWrite
  };
  enum Fact : std::uint32_t {
    AcrossWarps = 1,
    BarrierBetween = 2,
    ReadComesFirst = 4,
    WriteComesFirst = 8,
    ManyAddresses = 16,
    /// The two writes were both plain, so that equal values would excuse them.
    PlainWrites = 32,
    /// A reader had not written that address itself just before.
    ReadsOthersValue = 64,
    HasInteriorExample = 128,
  };
  struct Key {
    std::uint64_t used : 1;
    std::uint64_t kind : 4;
    std::uint64_t acrossBlocks : 1;
    std::uint64_t site : 12;
    std::uint64_t otherSite : 12;
    /// One more than the region's index, or 0.
    std::uint64_t region : 34;
  };
  /// A thread is its block's number times 1024, plus its rank.
  struct Example {
    std::uint64_t thread;
    std::uint64_t other;
    std::int64_t offset;
  };

  Key key;
  std::uint64_t count;
  std::uint32_t facts;
  /// The first, and one that is clear of the grid's corner.
  Example examples[2];
};

struct Outcome {
  enum Stop : std::uint32_t { None, Misaligned, Assertion, Trap, Timeout, IllegalAddress };

  std::uint64_t startTime = 0;
  Stop stop = None;
  std::uint32_t stopSite = 0;
  std::uint32_t incidents = 0;
  /// A block made more barriers and warp meetings than a stamp can count.
  std::uint32_t clockOverflowed = 0;
  /// A thread went another way than in the survey, as when another block comes last.
  std::uint32_t usedExcusedLoad = 0;
  /// A __threadfence_block(), to blame for a race between blocks.
  std::uint32_t blockFenceSite = 0;
  std::uint64_t blockFenceThread = 0;
  /// A stray load reads these, and a stray store goes to the others.
  alignas(widestAccess) std::uint8_t zeros[widestAccess]{};
  alignas(widestAccess) std::uint8_t sink[widestAccess]{};
};

/// The head of a block's slot. Its threads' words follow, and then the cells of its shared arrays.
struct BlockState {
  static constexpr std::uint32_t siteBuckets = 64;

  // By the parity of the barrier's number, since a fast thread may be at the next one already.
  std::uint32_t clock[2];
  std::uint64_t firstWaiter[2];

  std::uint32_t fenced;
  std::uint32_t acquired;
  std::uint32_t diverged;
  /// The bucket of each site that a thread has run on its way to a barrier.
  std::uint64_t stayed;
  /// A thread that has ended, for the bucket of its last site; and who waited at the next barrier.
  std::uint64_t enders[siteBuckets];
  std::uint64_t endersWaiters[siteBuckets];
  std::uint64_t endedBuckets;
  /// The first to wait at a barrier that others had left the kernel before.
  std::uint64_t leftBehind;
  std::uint32_t anyEnded;
};
inline constexpr std::size_t wordsPerThread = 14;

/// What puts a thread's pixels at risk.
enum Taint : std::uint8_t {
  RacesAcrossBlocks = 1,
  RacesWithinBlock = 2,
  RacesInSharedMemory = 4,
  GoesAstray = 8,
  Diverges = 16,
};

/// What a pass is to do. It is the instrumented module's constant `seamscope_pass`.
struct Pass {
  std::uint32_t grid[3]{};
  /// The survey marks bytes, and checks bounds. The thorough pass then checks the order of accesses.
  std::uint32_t thorough = 0;
  /// The grid is launched in batches of one dimension. This is the first block of the current one.
  std::uint64_t firstBlock = 0;
  std::uint64_t mostNanoseconds = 0;
  std::uint32_t hasBarriers = 0;
  /// The kernel orders a block's threads, or fills shared memory, by instructions that are not followed.
  std::uint32_t hasUnknownOrder = 0;
  std::uint32_t hasUnknownWrites = 0;
  /// The shared arrays come first among the regions, and the rest are in the order of their addresses.
  std::uint32_t sharedRegions = 0;
  std::uint32_t allRegions = 0;

  std::uint64_t sites = 0;
  std::uint64_t regions = 0;
  std::uint64_t outcome = 0;
  std::uint64_t siteFacts = 0;
  std::uint64_t uses = 0;
  std::uint64_t incidents = 0;
  /// A LoadUse for each thread. If it is 0, no load is excused.
  std::uint64_t loadUses = 0;
  /// For each block, the time of its last release to the device, and of its last to the block alone.
  std::uint64_t releases = 0;
  /// Only for a plan, which has a result of this size. For each pixel: one more than the number of the last
  /// thread to write it, and whether a stray store lies nearest to it. For each thread: its Taints.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint64_t owners = 0;
  std::uint64_t strayMarks = 0;
  std::uint64_t taints = 0;
  std::uint64_t slots = 0;
  std::uint64_t slotBytes = 0;
};

}  // namespace seamscope::ptx
