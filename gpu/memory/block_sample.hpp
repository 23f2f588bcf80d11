#pragma once

#include "core/plan/plan.hpp"

namespace seamscope::memory {

struct SampledBlock {
  std::uint64_t number = 0;
  /// How many blocks it stands for.
  double weight = 1;
};

/// About `wanted` blocks, or all. The grid's corners, edges and interior differ, so each is sampled apart.
/// The first block is the same for any `wanted`, and lies in the middle.
std::vector<SampledBlock> sampleOf(const Launch& launch, std::uint64_t wanted);

}  // namespace seamscope::memory
