#include "gpu/tracer/barrier_check.hpp"

namespace seamscope::tracer {
namespace {

/// In the kernel's own text. What a loop does before its barrier, on the way to a return, passes nothing by.
bool liesAfter(const Site& site, const Site& barrier) {
  return site.places.empty() || barrier.places.empty() ||
         site.places.back().line >= barrier.places.back().line;
}

}  // namespace

void BarrierCheck::beginBlock(std::uint32_t turn, std::size_t threads) {
  ++block_;
  turn_ = turn;
  threads_ = threads;
  firstWaiter_ = leftBehind_ = {};
  anyEnded_ = reported_ = false;
}

BarrierCheck::Visitors& BarrierCheck::visitorsOf(const Site& site) {
  if (site.number >= visitors_.size()) visitors_.resize(site.number + 1);
  return visitors_[site.number];
}

void BarrierCheck::pause(unsigned rank, const Site* barrier) {
  for (const Site* site : visited_) visitorsOf(*site).stayed = block_;
  endStretch();
  if (barrier == nullptr) return;
  const Party waiter{barrier, {turn_, rank}};
  if (firstWaiter_.site == nullptr) firstWaiter_ = waiter;
  if (firstWaiter_.site == barrier) return;
  liesAfter(*barrier, *firstWaiter_.site) ? report(firstWaiter_, waiter) : report(waiter, firstWaiter_);
}

void BarrierCheck::finish(unsigned rank) {
  anyEnded_ = true;
  for (const Site* site : visited_) {
    Visitors& visitors = visitorsOf(*site);
    if (std::exchange(visitors.ended, block_) != block_) visitors.ender = {site, {turn_, rank}};
  }
  endStretch();
}

void BarrierCheck::endStretch() {
  for (const Site* site : visited_) {
    if (const Visitors& visitors = visitorsOf(*site); visitors.passedBarrier == block_)
      report(visitors.waiter, visitors.ender);
  }
  visited_.clear();
  ++stretch_;
}

void BarrierCheck::open() {
  const Party waiter = std::exchange(firstWaiter_, {});
  if (!anyEnded_) return;
  if (leftBehind_.site == nullptr) leftBehind_ = waiter;
  for (Visitors& visitors : visitors_) {
    if (visitors.ended != block_ || visitors.stayed == block_ || visitors.passedBarrier == block_) continue;
    if (!liesAfter(*visitors.ender.site, *waiter.site)) continue;
    visitors.passedBarrier = block_;
    visitors.waiter = waiter;
  }
}

/// Once a block, since its barriers are out of step from then on.
void BarrierCheck::report(const Party& waiter, const Party& other) {
  if (std::exchange(reported_, true)) return;
  log_.add({Hazard::Kind::DivergentBarrier, waiter, other});
  for (std::uint32_t rank = 0; rank < threads_; ++rank)
    footprints_.taint({turn_, rank}, Hazard::Kind::DivergentBarrier);
}

}  // namespace seamscope::tracer
