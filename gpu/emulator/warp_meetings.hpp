#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace seamscope::emulator {

/// Where the lanes of a block's warps wait for each other, and exchange a value.
class WarpMeetings {
 public:
  static constexpr std::size_t warpSize = 32;

  /// The calling core's.
  static WarpMeetings& here();

  /// From a thread, before it pauses.
  void arrive(std::size_t thread, unsigned mask, std::uint64_t value, const void* site);
  /// After it is resumed.
  unsigned partnersOf(std::size_t thread) const { return lanes_[thread].partners; }
  std::uint64_t valueOf(std::size_t thread) const { return lanes_[thread].published; }

  /// Ends the meetings that are complete, when every thread of the block has paused or finished. `alive` has
  /// each warp's unfinished lanes. Returns the threads to resume; all must be, before the next call.
  std::vector<std::size_t> release(const std::vector<unsigned>& alive);

 private:
  struct Lane {
    unsigned mask = 0;
    const void* site = nullptr;
    std::uint64_t value = 0;
    std::uint64_t published = 0;
    unsigned partners = 0;
  };

  unsigned waitingWith(std::size_t warp, std::size_t lane) const;
  void end(std::size_t warp, unsigned group, std::vector<std::size_t>& released);

  std::array<Lane, 1024> lanes_;
  std::array<unsigned, 1024 / warpSize> waiting_{};
};

}  // namespace seamscope::emulator
