#pragma once

#include "core/plan/plan.hpp"
#include "core/trace/warp_request.hpp"

// What a plan's memory accesses cost, as plain values that cross from the tracer's process. Counts are those
// of whole launches, and need not be whole numbers where they come from a sample of the blocks.
namespace seamscope {

struct AccessCounts {
  double requests = 0;
  /// Sectors of global memory, or passes over shared memory's banks.
  double transactions = 0;
  double fewest = 0;
  /// The active ones, over all requests.
  double lanes = 0;

  void add(const AccessCounts& more, double times = 1) {
    requests += times * more.requests;
    transactions += times * more.transactions;
    fewest += times * more.fewest;
    lanes += times * more.lanes;
  }
  double perRequest() const { return transactions / requests; }
  double fewestPerRequest() const { return fewest / requests; }
  double activeShare() const { return lanes / requests / lanesPerWarp; }
  /// 1 where nothing is wasted.
  double excess() const { return transactions / fewest; }
  double wasted() const { return transactions - fewest; }
};

/// One request of a line, to be described and drawn.
struct ExampleWarp {
  WarpRequest request;
  Extent block;
  int warp = 0;
  std::string memory;
  /// Set for one of the plan's buffers, with its layout and the bytes from row to row.
  std::optional<std::size_t> buffer;
  Layout layout;
  std::size_t pitch = 0;
  /// What that buffer holds. The tracer leaves it empty.
  Image picture;
};

/// All accesses of one kind on one line of the source.
struct LineCost {
  enum class Access { Load, Store, Atomic };

  SourcePlace place;
  bool shared = false;
  Access access = Access::Load;
  AccessCounts counts;
  ExampleWarp example;

  /// Whether both count the same accesses of the source, perhaps for different block sizes.
  bool isSameAccess(const LineCost& other) const {
    return place.line == other.place.line && place.file == other.place.file && shared == other.shared &&
           access == other.access;
  }
};

/// The passes of all accesses to a shared array, as it is and with padding.
struct PaddingTrial {
  std::string array;
  /// The elements of a row, before and after. For an array of one dimension, that is a row of the banks.
  std::size_t row = 0;
  std::size_t paddedRow = 0;
  bool isFlat = false;
  double passes = 0;
  double paddedPasses = 0;
};

/// The launches of one kernel with one block size.
struct KernelCost {
  std::string kernel;
  Extent block;
  std::uint64_t launches = 0;
  /// Of all those launches, and how many of them were counted.
  std::uint64_t blocks = 0;
  std::uint64_t blocksCounted = 0;
  /// The threads that have no pixel to work on, such as those past the image's edge.
  double idleThreads = 0;
  /// The picture of which most is loaded, and how often each of its pixels is. Empty if there is none.
  std::string input;
  double fetchesPerPixel = 0;
  /// One block's sectors, were threadIdx.x and threadIdx.y exchanged, over its sectors as they are. 0 for a
  /// block of one row or column.
  double withAxesExchanged = 0;
  std::vector<PaddingTrial> paddings;
  /// In the order of the source.
  std::vector<LineCost> lines;

  double idleShare() const { return idleThreads / static_cast<double>(blocks * block.count()); }
};

struct MemoryCost {
  std::vector<KernelCost> kernels;
  /// Sentences on what was not counted.
  std::vector<std::string> gaps;
};

}  // namespace seamscope
