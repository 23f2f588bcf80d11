#include "core/plan/plan_runner.hpp"

#include <algorithm>

#include "core/plan/launches.hpp"
#include "core/plan/validate.hpp"

namespace seamscope {
namespace {

// As a float this is -4.3e8, so a read of scratch memory that nothing wrote cannot hide.
constexpr std::byte firstPoison{0xCD};

}  // namespace

DeviceResult PlanRunner::run(const Plan& plan, const Image& input, const Schedule& schedule,
                             Progress& progress, const Recognizer& recognize) {
  allocate(plan);
  if (launchedSinceInspection_) inspect(plan);  // a timed or cancelled run's damage is not this plan's
  DeviceResult result{.output = buffers_.at(plan.result.index).view()};
  survivors_->fill(std::byte{0xFF});

  // Any byte can be a right answer, so only what keeps both a poison and its complement is unwritten.
  for (const std::byte poison : {firstPoison, ~firstPoison}) {
    const bool again = poison != firstPoison;
    result.ranTwice = again;
    const std::size_t first = again ? plan.repeatableFrom : 0;
    progress.begin(again ? Stage::RunningAgain : Stage::Running);
    if (first == 0) {
      reset(plan, input, poison);
    } else {
      buffers_[plan.result.index].fill(poison);
    }
    try {
      validate(plan, device_);
      const double milliseconds = launch(std::span(plan.launches).subspan(first), schedule, progress);
      if (first == 0 && !plan.launches.empty() && !schedule.shake && !schedule.watch)
        result.milliseconds = milliseconds;
    } catch (const LaunchError& error) {
      result.launchFailure = error.what();
    }
    if (auto writes = inspect(plan); !writes.empty()) result.strayWrites = std::move(writes);
    if (!again && recognize && recognize(result.output)) return result;
    if (!poisonSurvives(result.output, poison, progress)) return result;
  }
  result.unwritten = survivors_->view();
  return result;
}

Timing PlanRunner::time(const Plan& plan, const Image& input, int fewest, std::vector<double> undisturbed,
                        Progress& progress) {
  const auto once = [&] {
    progress.begin(Stage::Timing);
    reset(plan, input, firstPoison);
    return launch(plan.launches, {.coldCache = true}, progress);
  };
  if (device_.info().emulated) {
    while (std::ssize(undisturbed) < fewest) undisturbed.push_back(once());
    return Timing::of(std::move(undisturbed));
  }
  if (undisturbed.empty()) once();  // a shaken run is another kernel, and no warm-up for this one
  return sampleTimes(fewest, once);
}

void PlanRunner::allocate(const Plan& plan) {
  const auto mismatch = std::ranges::mismatch(
      buffers_, plan.buffers, {}, [](const GuardedBuffer& buffer) { return buffer.view().layout; },
      &Buffer::layout);
  buffers_.erase(mismatch.in1, buffers_.end());
  while (buffers_.size() < plan.buffers.size()) {
    buffers_.emplace_back(device_, plan.buffers[buffers_.size()].layout);
  }
  const Layout mask = plan.buffers.at(plan.result.index).layout.mask();
  if (!survivors_ || survivors_->view().layout != mask) survivors_.emplace(device_, mask);
  if (!anySurvivor_) anySurvivor_.emplace(device_, Layout{1, 1});
}

void PlanRunner::reset(const Plan& plan, const Image& input, std::byte poison) {
  for (std::size_t index = 0; index < buffers_.size(); ++index) {
    const Contents contents = plan.buffers[index].contents;
    if (contents == Contents::Input) {
      buffers_[index].upload(input);
    } else {
      buffers_[index].fill(contents == Contents::Poison ? poison : std::byte{0});
    }
  }
}

double PlanRunner::launch(std::span<const Launch> planned, const Schedule& schedule, Progress& progress) {
  std::vector<BoundLaunch> launches;
  launches.reserve(planned.size());
  for (const Launch& launch : planned) {
    BoundLaunch& bound = launches.emplace_back(BoundLaunch{&launch});
    for (const Argument& argument : launch.arguments) {
      std::visit(
          [&]<typename Value>(Value value) {
            if constexpr (std::is_same_v<Value, BufferId>) {
              bound.values.emplace_back(buffers_.at(value.index).view());
            } else {
              bound.values.emplace_back(value);
            }
          },
          argument);
    }
  }
  launchedSinceInspection_ = true;
  return device_.run(launches, schedule, progress);
}

bool PlanRunner::poisonSurvives(const DeviceImage& output, std::byte poison, Progress& progress) {
  anySurvivor_->fill(std::byte{0});
  const Launch search = overPixels(instance("findPoison", output.layout.type), output.layout, {128, 2}, {});
  const BoundLaunch bound{&search,
                          {output, std::to_integer<int>(poison), survivors_->view(), anySurvivor_->view()}};
  Progress unreported;  // too short to show or cancel
  device_.run({&bound, 1}, {}, unreported);
  progress.checkpoint();
  return download(device_, anySurvivor_->view()).at(0, 0) != 0;
}

std::vector<StrayWrites> PlanRunner::inspect(const Plan& plan) {
  std::vector<StrayWrites> all;
  for (std::size_t index = 0; index < buffers_.size(); ++index) {
    StrayWrites writes = buffers_[index].inspect();
    writes.buffer = plan.buffers[index].name;
    if (writes.any()) all.push_back(std::move(writes));
  }
  launchedSinceInspection_ = false;
  return all;
}

}  // namespace seamscope
