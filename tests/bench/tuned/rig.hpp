#pragma once

#include "core/plan/plan_runner.hpp"
#include "tests/bench/tuned/peers.hpp"

namespace seamscope::test {

/// Microseconds for one pass over the image, and what that pass gave, until the rig's next.
struct Timed {
  double microseconds = 0;
  DeviceImage output;
};

/// The median of seven batches of 32 runs, or of three that are cut to about 3 ms. A quick run of over
/// 10 ms is timed once.
enum class Effort { Full, Quick };

/// Several sets of buffers for one image of noise, which runs take in turn, so that none finds its data in
/// the L2 cache.
class Rig {
 public:
  Rig(Device& device, const Layout& layout, Effort effort = Effort::Full);

  Device& device() const { return device_; }
  const Image& image() const { return image_; }
  double fullScale() const { return fullScale_; }

  Timed time(const Plan& plan);
  Timed time(const Peer& peer);
  /// A device-to-device copy of the image's bytes.
  double timeCopy();
  void launchOnce(const Plan& plan);

 private:
  /// In microseconds. `batch(launches)` makes that many, or whole runs of a few more, and returns the
  /// milliseconds of one run.
  double medianOfBatches(const std::function<double(std::size_t)>& batch) const;
  double timeOnDefaultStream(const std::function<void(const DeviceImage&, const DeviceImage&)>& queue);

  Device& device_;
  Image image_;
  double fullScale_;
  Effort effort_;
  std::vector<PlanRunner> sets_;
  /// How many runs have taken a set.
  std::size_t turn_ = 0;
};

}  // namespace seamscope::test
