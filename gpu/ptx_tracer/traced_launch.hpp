#pragma once

#include "core/capture/capture.hpp"
#include "gpu/ptx_tracer/traced_kernel.hpp"

namespace seamscope::ptx {

/// Memory that a launch may touch.
struct TracedBuffer {
  CUdeviceptr address = 0;
  /// 0 once it has been freed.
  std::size_t bytes = 0;
  /// As the caller numbers it. The instrumented module's own tables have none.
  std::optional<std::size_t> index;
  /// The bytes that hold no value from the program.
  Footprint undefined;
  /// Only for a plan's buffer, as in Region.
  std::size_t margin = 0;
  std::size_t pitch = 0;
  std::size_t rowBytes = 0;
};

struct LaunchRequest {
  Extent grid;
  Extent block;
  std::size_t sharedBytes = 0;
  std::vector<std::vector<std::byte>> arguments;
  /// The buffer that an address leads to, if there is one.
  std::function<std::optional<TracedBuffer>(CUdeviceptr)> bufferAt;
  /// For a kernel that follows pointers which it loads from memory.
  std::function<std::vector<TracedBuffer>()> allBuffers;
  /// Without this there is only the survey, which checks bounds and finds what is read and written.
  bool thorough = true;
  /// For each pass.
  double seconds = 10;
  /// Set for a plan. Padding is then checked, and each uninitialised read is a hazard.
  std::optional<Layout> result;
};

struct BufferTrace {
  /// Its `unwritten` has all the undefined bytes that were read.
  BufferUse use;
  /// The part that only atomics touch.
  Footprint atomic;
};

/// Which thread of a plan's launch wrote each pixel, as in Pass.
struct PixelOwners {
  std::vector<std::uint32_t> owners;
  std::vector<std::uint8_t> strayMarks;
  std::vector<std::uint8_t> taints;
};

struct LaunchTrace {
  std::vector<BufferTrace> buffers;
  /// Those in a buffer have no name for it.
  std::vector<Hazard> hazards;
  std::optional<Fault> fault;
  ProgramEvent::Coverage coverage = ProgramEvent::Coverage::NoBlock;
  /// If set, a clause on why the thorough pass that was asked for could not be made.
  std::string whyNoRaceSearch;
};

/// The values that a run finds where the program has given none.
struct PlantedGarbage {
  std::byte value{};
  /// By the buffers' indices.
  std::map<std::size_t, Footprint> bytes;
  /// Shared arrays and shuffles, as hazards name them.
  std::set<std::string> names;
};

/// Runs a launch with every access checked. It works on copies, so the buffers themselves do not change. All
/// functions throw Error.
class TracedLaunch {
 public:
  TracedLaunch(const TracedKernel& kernel, TracerMemory& memory, LaunchRequest request);

  LaunchTrace trace();
  /// After trace(), runs it again, and returns each buffer's contents by its index. Nothing, if it was
  /// stopped.
  std::optional<std::map<std::size_t, std::vector<std::byte>>> resultsWith(const PlantedGarbage& garbage);
  /// After trace(), for a plan.
  PixelOwners pixelOwners() const;
  /// In place of trace(), runs it with only the bounds checked.
  void runWith(const PlantedGarbage& garbage);
  /// Gives the buffers what the last run has left in their copies.
  void keepResults() const;

 private:
  /// What the host reads back after a pass.
  struct Report {
    Outcome outcome;
    std::vector<RegionUse> uses;
    std::vector<std::uint32_t> siteFacts;
    std::vector<Incident> incidents;
  };

  /// Returns false if it has that buffer already.
  bool addBuffer(TracedBuffer buffer);
  std::vector<std::pair<std::int32_t, CUdeviceptr>> regionsOf(const Origins& origins) const;
  void layOut();
  /// Returns false, and skips the thorough pass, if they do not fit.
  bool layOutCells(const Report& survey, const std::vector<BufferTrace>& traces);
  void skipThoroughPass(std::string reason);
  Report run(bool thorough, const PlantedGarbage& garbage = {});
  /// Returns whether some accesses were not astray after all, and the survey must be made again.
  bool followStrays(const Report& survey);
  BufferTrace traceOf(std::size_t index, const RegionUse& use) const;
  const TracedBuffer& bufferOf(std::size_t region) const { return buffers_[region - pass_.sharedRegions]; }
  std::vector<Hazard> hazardsIn(const Report& report, const Report& survey) const;

  const TracedKernel& kernel_;
  const InstrumentedKernel& code_;
  TracerMemory& memory_;
  LaunchRequest request_;
  /// By address.
  std::vector<TracedBuffer> buffers_;
  /// Those of pointers that lie outside the buffer which they are used for.
  std::set<Origins> looseOrigins_;
  std::string whyNoRaceSearch_;

  Pass pass_;
  std::vector<Site> sites_;
  std::vector<Region> regions_;
  /// The memory that each pass starts by clearing, from Pass::outcome or Pass::releases on.
  std::size_t reportBytes_ = 0;
  std::size_t surveyBytes_ = 0;
  std::size_t cellBytes_ = 0;
  std::uint64_t blocksInBatch_ = 0;
};

}  // namespace seamscope::ptx
