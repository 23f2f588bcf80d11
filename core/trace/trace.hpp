#pragma once

#include <map>

#include "core/array/image.hpp"
#include "core/array/layout.hpp"
#include "core/plan/fault.hpp"
#include "core/plan/plan.hpp"
#include "core/support/progress.hpp"
#include "core/trace/thread_map.hpp"

// What the tracer saw, as plain values that cross from its process.
namespace seamscope {

/// One thread, doing one thing.
struct Actor {
  enum class Action { Read, Write, Atomic, Barrier, Shuffle };

  Action action = Action::Read;
  /// The line itself, and then those that call it.
  std::vector<SourcePlace> places;
  /// Unset where a smaller image was traced, and the block has another index in the whole one.
  std::optional<Extent> block;
  Extent thread;
  /// The first pixel that the thread wrote, and the rectangle around all that its block wrote.
  std::optional<Pixel> pixel;
  Region cover;
};

/// A place in memory.
struct Spot {
  /// As the kernel names it. Empty for an address that belongs to nothing.
  std::string memory;
  bool shared = false;
  /// Which of the plan's buffers it is in.
  std::optional<std::size_t> buffer;
  /// In a buffer of the image's size. It may lie outside.
  std::optional<Pixel> pixel;
  /// In any other memory, as "[3][17]".
  std::string subscript;
  /// Of that other memory, as "18×18 elements".
  std::string size;
  bool beforeStart = false;
  /// The source declares the memory as an array, with its sizes.
  bool hasDeclaredSize = false;
  /// In bytes from the memory's start. Where there is no memory, it is the address.
  std::int64_t offset = 0;
};

/// All that went wrong in one way between the same two places of the source, with one time for an example.
struct Hazard {
  enum class Kind {
    GlobalRace,
    SharedRace,
    SameValue,
    DivergentBarrier,
    UninitializedRead,
    PaddingRead,
    OutOfBounds,
    /// An index past its own dimension, which is not known to leave the array.
    IndexPastDimension,
    /// A wide store that starts in a row and ends in its padding.
    PaddingWrite,
    /// A shift by a negative count, or by all of a value's bits or more.
    WideShift,
    /// A fence or atomic that holds only within its block, and so lets a race between blocks happen.
    BlockScope,
    /// A call of a maths function with types for which nvcc has only the host's overload, as in sqrt(int).
    HostOverload,
    /// Pixels at a block's edge make the same reads as those within it, but some from another place. The
    /// actor loads such a value, and its cover is its block's. The other uses it, and its cover lies around
    /// the pixels that do. The spot's subscript says what was loaded, or is empty for a constant, and its
    /// size says what was needed.
    WrongHalo,
  };

  Kind kind = Kind::GlobalRace;
  std::size_t launch = 0;
  Extent blockSize;
  Spot spot;
  /// In a race, the one that writes. At a barrier, one that waits there.
  Actor actor;
  /// The other in a race; one that goes another way at a barrier; one that waits at a barrier which others
  /// left the kernel before, for an uninitialised read.
  std::optional<Actor> other;
  std::uint64_t count = 0;

  bool acrossBlocks = false;
  bool acrossWarps = false;
  /// A block's barrier lies between the write and the read that is meant to follow it.
  bool barrierBetween = false;
  /// With no barrier between, a thread came to the read before the write, or the other way round.
  bool readComesFirst = false;
  bool writeComesFirst = false;
  /// The write stores to the address that its thread has just read, as += does.
  bool accumulates = false;
  /// Of an uninitialised or padding read: other values there gave another result. Of a wrong halo: the
  /// launch's output has the result's size, so that its pixels are the result's.
  bool reachesResult = false;
  /// Of an index past its dimension: it runs on over whole rows, as when an array is filled in one loop.
  bool flatIndex = false;
  /// Of a race with an atomic: the read only decides whether its own thread makes that atomic too.
  bool guardsAtomic = false;
};

/// How a kernel went through a buffer of the image's size.
struct Walk {
  std::string memory;
  Layout layout;
  std::size_t pitch = 0;
  /// The buffer starts with a picture, or is the result; so its layout is not the kernel's to choose.
  bool fixedLayout = false;
  /// In a launch of one dimension, a step may as well lead to the thread's next pixel.
  bool planar = false;
  std::size_t buffer = 0;
  /// The bytes from one row that a block touches to the next; 0 where it touches only one.
  std::size_t step = 0;
  /// One past the last byte touched, within the buffer or not.
  std::size_t reach = 0;
  std::size_t accessBytes = 0;
  Actor actor;
};

/// Which bytes the kernels touched in and around one buffer, counted from its start.
struct Reach {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  bool read = false;
  bool atomic = false;
  /// From one row that the first block touches to the next; 0 where it touches only one.
  std::size_t step = 0;
  /// The first few places that one thread touched.
  std::vector<std::int64_t> ofFirstThread;
  /// 1 for each byte that was written, up to the last of them.
  std::vector<std::uint8_t> written;

  bool empty() const { return begin == end; }
};

struct Trace {
  std::vector<Hazard> hazards;
  std::vector<Walk> walks;
  /// For a kind of hazard, a Risk for each pixel of the result.
  std::map<Hazard::Kind, Image> maps;
  /// The result's pixels that no launch wrote, where it has no poison to show them. Empty if there are none,
  /// or not all launches were traced.
  Image untouched;
  /// Every sample of the result was written, so what looks unwritten is a copy of memory that was.
  bool wroteAll = false;
  /// What ended a thread, and with it the trace.
  std::optional<Fault> fault;

  std::size_t launches = 0;
  /// Sentences on what was not checked.
  std::vector<std::string> gaps;
  /// The image that was traced in place of a larger one.
  std::optional<Layout> smaller;
  /// If not 0, the tracer gave up early, since the plan needs this many times its budget.
  double overrun = 0;
  /// One for each of the plan's buffers, where the limits ask for them.
  std::vector<Reach> reaches;
  /// The name of each launch's kernel, for messages.
  std::vector<std::string> kernels;
  /// Of the last launch that writes the result. Unset where its blocks follow no one pattern.
  std::optional<ThreadMap> threads;
};

/// The trace of what could not be traced. `reason` is a sentence.
inline Trace untraced(const std::string& reason) {
  return {.gaps = {"Races, barriers, uninitialised reads and stray reads were not checked. " + reason}};
}

struct TraceLimits {
  /// Roughly, in memory accesses. It is not a time, so that a trace is the same on every machine.
  std::uint64_t budget = 0;
  /// Whether to give up on a plan that will not fit, or else to trace a part of it.
  bool mayGiveUp = false;
  bool withReaches = false;
  /// The budget ends a trace long before this, unless the kernel loops with no access.
  double seconds = 30;
};

struct ByteHistory;
struct HistoryQuery;
struct MemoryCost;

/// Runs a plan on the emulator or a GPU, and watches every access and barrier. It serves one thread at a
/// time.
class Tracer {
 public:
  virtual ~Tracer() = default;

  /// Each buffer that starts with a picture has it in the plan. Throws Error or Cancelled.
  virtual Trace trace(const Plan& plan, const TraceLimits& limits, Progress& progress) = 0;

  /// Only the emulator can. The first query runs the whole plan, and later ones about the same object run
  /// only a few blocks. Throws Error or Cancelled.
  virtual ByteHistory history(const std::shared_ptr<const Plan>& plan, const HistoryQuery& query,
                              Progress& progress);

  /// Only the emulator can. It counts as many blocks as fit into `budget` accesses and comparisons, but a few
  /// at least. Throws Error or Cancelled.
  virtual MemoryCost memoryCost(const Plan& plan, std::uint64_t budget, Progress& progress);
};

}  // namespace seamscope
