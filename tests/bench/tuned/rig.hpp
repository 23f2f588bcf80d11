#pragma once

#include "core/plan/plan_runner.hpp"
#include "tests/bench/tuned/peers.hpp"

namespace seamscope::test {

/// Microseconds for one pass over the image, and what that pass gave.
struct Timed {
  double microseconds = 0;
  Image output;
};

/// Several sets of buffers for one image, which runs take in turn, so that none finds its data in the L2
/// cache.
class Rig {
 public:
  Rig(Device& device, Image image);

  Timed time(const Plan& plan);
  /// On the buffers of the last plan.
  Timed time(const Peer& peer);
  /// A device-to-device copy of the image's bytes, on the same.
  double timeCopy();
  void launchOnce(const Plan& plan);

 private:
  /// The median of some batches, each of which `queue`s a run on every set several times over.
  double timeOnDefaultStream(const std::function<void(const PlanRunner&)>& queue);

  Device& device_;
  Image image_;
  std::vector<PlanRunner> sets_;
};

}  // namespace seamscope::test
