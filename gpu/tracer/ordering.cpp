#include "gpu/tracer/ordering.hpp"

#include <algorithm>
#include <bit>

namespace seamscope::tracer {

void Ordering::beginLaunch() {
  launchStart_ = ++time_;
  phases_.clear();
  blockReleases_.clear();
  signals_.clear();
}

void Ordering::beginBlock() {
  blockStart_ = phaseStart_ = ++time_;
  phases_.push_back({time_, static_cast<std::uint32_t>(blockReleases_.size())});
  blockReleases_.push_back(0);
  fenced_ = blockAcquired_ = false;
}

void Ordering::openBarrier() {
  phaseStart_ = ++time_;
  phases_.push_back({time_, phase().turn, phase().barriersPassed + 1});
}

void Ordering::meet(unsigned lanes) {
  Thread* warp = &threads_[rank_ - rank_ % warpSize];
  std::array<std::uint32_t, warpSize> known{};
  ++time_;
  // Each learns what the others knew of the lanes that are not here.
  for (unsigned left = lanes == ~0U ? 0 : lanes; left != 0; left &= left - 1) {
    std::ranges::transform(known, warp[std::countr_zero(left)].lanesMet, known.begin(),
                           [](std::uint32_t first, std::uint32_t second) { return std::max(first, second); });
  }
  for (unsigned left = lanes; left != 0; left &= left - 1) known[std::countr_zero(left)] = time_;
  for (unsigned left = lanes; left != 0; left &= left - 1) warp[std::countr_zero(left)].lanesMet = known;
}

void Ordering::acquire(const void* address) {
  if (signals_.empty() || !isSignal(address)) return;
  blockAcquired_ = true;
  threads_[rank_].acquired = time_;
}

bool Ordering::release(const void* address) {
  if (!fenced_) return false;
  signals_.insert(address);
  blockReleases_.back() = threads_[rank_].released = ++time_;
  return true;
}

const Ordering::Phase& Ordering::phaseOf(Stamp stamp) const {
  if (stamp.time >= phaseStart_) return phase();
  return *std::prev(std::ranges::upper_bound(phases_, stamp.time, {}, &Phase::start));
}

}  // namespace seamscope::tracer
