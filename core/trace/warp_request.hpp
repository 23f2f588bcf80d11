#pragma once

#include <array>
#include <bit>
#include <cstdint>

// What one warp's access costs, by the rules of every GPU since Volta.
namespace seamscope {

inline constexpr int lanesPerWarp = 32;
inline constexpr int sectorBytes = 32;
inline constexpr int bankCount = 32;
inline constexpr int bankBytes = 4;

/// Calls `visit` with the number of each bit that is set.
template <typename Visit>
void forEachLane(std::uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

/// One load or store, made by a warp's lanes together.
struct WarpRequest {
  /// A bit for each lane that takes part.
  std::uint32_t active = 0;
  /// Of each lane: 1, 2, 4, 8 or 16.
  std::uint32_t bytes = 0;
  /// From the start of the memory, which is aligned as cudaMalloc's is.
  std::array<std::int64_t, lanesPerWarp> offsets{};

  int lanes() const { return std::popcount(active); }
};

/// Sectors of global memory, or passes over the banks of shared memory.
struct Transactions {
  int made = 0;
  /// If the same bytes lay side by side.
  int fewest = 0;
};

Transactions sectorsOf(const WarpRequest& request);

/// Where `passOfLane` is given, it gets the pass that serves each active lane, from 0.
Transactions passesOf(const WarpRequest& request, std::array<int, lanesPerWarp>* passOfLane = nullptr);

}  // namespace seamscope
