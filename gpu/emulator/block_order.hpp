#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "core/plan/plan.hpp"

namespace seamscope::emulator {

/// The order in which a launch's blocks run: round by round, batch by batch, turn by turn. It depends on the
/// launch and the seed alone.
///
/// A large grid is cut into bands. When it is shaken, a round takes some blocks at random from every second
/// band, so that its batches are too far apart to touch the same pixels, and can run at once.
class BlockOrder {
 public:
  static constexpr std::size_t mostBatchesInRound = 64;

  struct Batch {
    std::uint64_t firstTurn = 0;
    std::uint64_t endTurn = 0;
    /// For the order of its threads.
    std::uint64_t seed = 0;
  };
  using Round = std::vector<Batch>;

  BlockOrder(const Launch& launch, bool shake, std::mt19937_64& random);

  std::uint64_t blockAt(std::uint64_t turn) const { return turn < shuffled_.size() ? shuffled_[turn] : turn; }
  /// None for a small launch, whose turns simply follow each other.
  const std::vector<Round>& rounds() const { return rounds_; }

 private:
  std::vector<std::uint64_t> shuffled_;
  std::vector<Round> rounds_;
};

}  // namespace seamscope::emulator
