#include "tests/bench/tuned/rig.hpp"

#include <cmath>

#include "core/array/display_range.hpp"
#include "core/filters/plans.hpp"
#include "core/plan/launches.hpp"
#include "gpu/cuda/runtime.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

/// Together the sets hold several times the largest L2 cache.
constexpr std::size_t rotatedBytes = 500'000'000;
/// As many as a device queues without a pause.
constexpr double launchesInBatch = 32;

}  // namespace

Rig::Rig(Device& device, const Layout& layout, Effort effort)
    : device_(device), image_(noise(layout)), fullScale_(seamscope::fullScale(image_)), effort_(effort) {
  while (sets_.size() * 2 * layout.bytes() < rotatedBytes || sets_.size() < 2) sets_.emplace_back(device);
}

Timed Rig::time(const Plan& plan) {
  validate(plan, device_);
  std::vector<std::vector<BoundLaunch>> bound;
  bound.reserve(sets_.size());
  for (PlanRunner& set : sets_) bound.push_back(set.prepare(plan, image_));
  turn_ = 0;
  const double microseconds = medianOfBatches([&](std::size_t launches) {
    std::vector<BoundLaunch> batch;
    int runs = 0;
    for (; batch.size() < launches; ++runs)
      std::ranges::copy(bound[turn_++ % bound.size()], std::back_inserter(batch));
    Progress progress;
    return device_.run(batch, {}, progress) / runs;
  });
  return {microseconds, sets_.front().view(plan.result())};
}

Timed Rig::time(const Peer& peer) {
  return {timeOnDefaultStream(peer.run), sets_.front().view(outputBuffer)};
}

double Rig::timeCopy() {
  return timeOnDefaultStream([&](const DeviceImage& in, const DeviceImage& out) {
    cuda::check(cudaMemcpyAsync(out.data, in.data, image_.layout().bytes(), cudaMemcpyDeviceToDevice),
                "copy the image");
  });
}

void Rig::launchOnce(const Plan& plan) {
  Progress progress;
  device_.run(sets_.front().prepare(plan, image_), {}, progress);
}

double Rig::medianOfBatches(const std::function<double(std::size_t)>& batch) const {
  const bool quick = effort_ == Effort::Quick;
  double launches = launchesInBatch;
  if (quick) {
    batch(1);  // which loads the kernel
    const double one = batch(1);
    if (one > 10) return 1000 * one;
    launches = std::min(launches, std::ceil(3 / one));
  } else {
    batch(static_cast<std::size_t>(launches));
  }
  std::vector<double> times(quick ? 3 : 7);
  for (double& time : times) time = batch(static_cast<std::size_t>(launches));
  return 1000 * Timing::of(times).median;
}

double Rig::timeOnDefaultStream(const std::function<void(const DeviceImage&, const DeviceImage&)>& queue) {
  const Plan buffers = startPlan({image_}, image_.type());
  for (PlanRunner& set : sets_) set.prepare(buffers, image_);
  cuda::check(cudaDeviceSynchronize(), "poison the outputs");
  const cuda::Event start = cuda::makeEvent();
  const cuda::Event end = cuda::makeEvent();
  turn_ = 0;
  return medianOfBatches([&](std::size_t runs) {
    cuda::checkKernels(cudaEventRecord(start.get()));
    for (std::size_t run = 0; run < runs; ++run) {
      const PlanRunner& set = sets_[turn_++ % sets_.size()];
      queue(set.view(inputBuffer), set.view(outputBuffer));
    }
    cuda::checkKernels(cudaEventRecord(end.get()));
    cuda::checkKernels(cudaEventSynchronize(end.get()));
    float milliseconds = 0;
    cuda::check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "read the time");
    return milliseconds / static_cast<double>(runs);
  });
}

}  // namespace seamscope::test
