#include "core/plan/plan_runner.hpp"

#include <algorithm>

#include "core/array/planes.hpp"
#include "core/plan/launches.hpp"

namespace seamscope {
namespace {

std::size_t searchedFor(const Output& output) {
  return output.searched.value_or(output.buffer).index;
}

/// The emulator's time says nothing about a GPU's, so a large image is not run again only to get it. A user's
/// kernel is, since that run is also the test of its optimised build.
bool isTimedInAnyRun(const Plan& plan, const Device& device) {
  return device.info().emulated && !plan.program && plan.resultBuffer().layout.pixels() >= largeImagePixels;
}

}  // namespace

DeviceResult PlanRunner::run(const Plan& plan, const Image& input, const Schedule& schedule,
                             Progress& progress, const Recognizer& recognize) {
  load(plan, schedule, progress);
  if (launchedSinceInspection_) inspect(plan);  // a timed or cancelled run's damage is not this plan's
  try {
    return runOnPoisons(plan, input, schedule, progress, recognize);
  } catch (const KernelFault& error) {
    return stoppedBy(error, plan, input);
  }
}

DeviceResult PlanRunner::stoppedBy(const KernelFault& error, const Plan& plan, const Image& input) {
  allocate(plan);
  reset(plan, input, firstPoison);
  DeviceResult result{.outputs = outputsOf(plan),
                      .launchFailure = error.what(),
                      .fault = error.fault(),
                      .remarks = device_.takeRemarks()};
  for (std::size_t index = 0; index < outputs_.size(); ++index) {
    if (plan.buffers[plan.outputs[index].buffer.index].contents != Contents::Poison) continue;
    outputs_[index].survivors->fill(std::byte{0xFF});
    result.outputs[index].unwritten = unwrittenOf(plan, index);
  }
  return result;
}

DeviceResult PlanRunner::runOnPoisons(const Plan& plan, const Image& input, const Schedule& schedule,
                                      Progress& progress, const Recognizer& recognize) {
  DeviceResult result;
  // The outputs that may have unwritten pixels.
  std::vector<std::size_t> doubtful;
  for (std::size_t index = 0; index < outputs_.size(); ++index) {
    if (plan.buffers[searchedFor(plan.outputs[index])].contents != Contents::Poison || schedule.onlyPoison)
      continue;
    outputs_[index].survivors->fill(std::byte{0xFF});
    doubtful.push_back(index);
  }

  // Any byte can be a right answer, so only what keeps both a poison and its complement is unwritten.
  for (const bool again : {false, true}) {
    const std::byte poison = result.poison = schedule.onlyPoison.value_or(again ? ~firstPoison : firstPoison);
    result.ranTwice = again;
    const std::size_t first = again ? plan.repeatableFrom : 0;
    progress.begin(again ? Phase::RunningAgain : Phase::Running);
    if (first == 0) {
      reset(plan, input, poison);
    } else {
      buffers_[plan.result().index].fill(poison);
    }
    Schedule marked = schedule;
    if (!again) marked.writes = marksFor(plan, schedule);
    try {
      validate(plan, device_);
      const double milliseconds = launch(plan, first, marked, progress);
      const bool disturbed = schedule.shake || schedule.watch;
      if (first == 0 && !plan.launches.empty() && (!disturbed || isTimedInAnyRun(plan, device_)))
        result.milliseconds = milliseconds;
    } catch (const LaunchError& error) {
      result.launchFailure = error.what();
    }
    result.remarks = device_.takeRemarks();
    result.outputs = outputsOf(plan);
    if (auto writes = inspect(plan); !writes.empty()) result.strayWrites = std::move(writes);
    std::erase_if(doubtful, [&](std::size_t index) {
      const bool isResult = index == 0;
      if (isResult && !again && recognize && recognize(result.judged().values)) return true;
      if (isResult && marked.writes.bytes > 0 && !poisonSurvives(index, marks_->view(), poison, progress))
        return true;
      return !poisonSurvives(index, buffers_[searchedFor(plan.outputs[index])].view(), poison, progress);
    });
    if (doubtful.empty()) return result;
  }
  for (const std::size_t index : doubtful) result.outputs[index].unwritten = unwrittenOf(plan, index);
  return result;
}

Timing PlanRunner::time(const Plan& plan, const Image& input, int fewest, std::vector<double> undisturbed,
                        Progress& progress) {
  const Schedule timed{.coldCache = true};
  const auto once = [&] {
    load(plan, timed, progress);
    progress.begin(Phase::Timing);
    reset(plan, input, firstPoison);
    return launch(plan, 0, timed, progress);
  };
  if (device_.info().emulated) {
    if (isTimedInAnyRun(plan, device_)) fewest = 1;
    while (std::ssize(undisturbed) < fewest) undisturbed.push_back(once());
    return Timing::of(std::move(undisturbed));
  }
  if (undisturbed.empty()) once();  // a shaken run is another kernel, and no warm-up for this one
  return sampleTimes(fewest, once);
}

void PlanRunner::load(const Plan& plan, const Schedule& schedule, Progress& progress) {
  if (plan.program) device_.load(*plan.program, schedule, progress);
  allocate(plan);
}

void PlanRunner::allocate(const Plan& plan) {
  if (std::exchange(restarts_, device_.restarts()) != device_.restarts()) {
    buffers_.clear();
    outputs_.clear();
    anySurvivor_.reset();
    marks_.reset();
  }
  const auto mismatch =
      std::ranges::mismatch(buffers_, plan.buffers, [](const GuardedBuffer& held, const Buffer& wanted) {
        return held.view().layout == wanted.layout && held.spacing() == wanted.spacing;
      });
  buffers_.erase(mismatch.in1, buffers_.end());
  while (buffers_.size() < plan.buffers.size()) {
    const Buffer& wanted = plan.buffers[buffers_.size()];
    buffers_.emplace_back(device_, wanted.layout, wanted.spacing, buffers_.size());
  }
  outputs_.resize(plan.outputs.size());
  for (std::size_t index = 0; index < outputs_.size(); ++index) {
    const Layout mask = plan.buffers.at(plan.outputs[index].buffer.index).layout.mask();
    std::optional<GuardedBuffer>& survivors = outputs_[index].survivors;
    if (!survivors || survivors->view().layout != mask) survivors.emplace(device_, mask);
  }
  if (!anySurvivor_) anySurvivor_.emplace(device_, Layout{1, 1});
}

void PlanRunner::reset(const Plan& plan, const Image& input, std::byte poison) {
  for (std::size_t index = 0; index < buffers_.size(); ++index) {
    const Buffer& planned = plan.buffers[index];
    GuardedBuffer& buffer = buffers_[index];
    if (planned.contents != Contents::Input)
      buffer.fill(planned.contents == Contents::Poison ? poison : std::byte{0});
    if (planned.contents == Contents::Input || planned.contents == Contents::Copy)
      buffer.upload(planned.image.empty() ? input : planned.image);
    if (planned.contents == Contents::Copy) buffer.forgetUpload();
  }
}

std::vector<BoundLaunch> PlanRunner::prepare(const Plan& plan, const Image& input) {
  allocate(plan);
  reset(plan, input, firstPoison);
  return bind(plan, 0);
}

std::vector<BoundLaunch> PlanRunner::bind(const Plan& plan, std::size_t first) {
  std::vector<BoundLaunch> launches;
  launches.reserve(plan.launches.size());
  for (const Launch& launch : std::span(plan.launches).subspan(first)) {
    BoundLaunch& bound = launches.emplace_back(BoundLaunch{&launch});
    for (const Argument& argument : launch.arguments) {
      std::visit(
          [&]<typename Value>(const Value& value) {
            if constexpr (std::is_same_v<Value, BufferId>) {
              bound.values.emplace_back(view(value));
            } else if constexpr (std::is_same_v<Value, Packed<BufferId>>) {
              Packed<DeviceImage> packed{value.bytes};
              for (const auto& link : value.links)
                packed.links.push_back(
                    {link.offset, view(link.buffer), link.sampling, link.name, link.displacement});
              bound.values.emplace_back(std::move(packed));
            } else {
              bound.values.emplace_back(value);
            }
          },
          argument);
    }
  }
  launchedSinceInspection_ = true;
  return launches;
}

double PlanRunner::launch(const Plan& plan, std::size_t first, Schedule schedule, Progress& progress) {
  schedule.timeoutSeconds = plan.timeoutSeconds;
  return device_.run(bind(plan, first), schedule, progress);
}

// A watched run is slow, and nearly every 8-bit picture holds the poison's value somewhere.
WriteMarks PlanRunner::marksFor(const Plan& plan, const Schedule& schedule) {
  const std::size_t searched = searchedFor(plan.outputs.front());
  const GuardedBuffer& buffer = buffers_[searched];
  const DeviceImage& image = buffer.view();
  if (!schedule.watch || !device_.info().emulated || schedule.onlyPoison ||
      sampleBytes(image.layout.type) > 2 || plan.buffers[searched].contents != Contents::Poison)
    return {};
  if (!marks_ || marks_->view().layout != image.layout || marks_->view().pitch != image.pitch)
    marks_.emplace(device_, image.layout, Spacing{image.pitch});
  marks_->fill(firstPoison);
  return {image.data, marks_->view().data, image.pitch * image.layout.height};
}

std::vector<DeviceOutput> PlanRunner::outputsOf(const Plan& plan) {
  std::vector<DeviceOutput> outputs;
  for (const Output& planned : plan.outputs) {
    std::optional<GuardedBuffer>& held = outputs_[outputs.size()].decoded;
    DeviceOutput& output = outputs.emplace_back(DeviceOutput{view(planned.buffer)});
    if (planned.knownUnwritten) output.unwritten = view(*planned.knownUnwritten);
    const Buffer& buffer = plan.buffers[planned.buffer.index];
    if (buffer.encoding == Encoding::Plain && buffer.planes == 1) continue;
    const Image values = decoded(download(device_, output.values), buffer.encoding);
    output.values = hold(buffer.planes == 1 ? values : mergedPlanes(values, buffer.planes), held);
  }
  return outputs;
}

DeviceImage PlanRunner::unwrittenOf(const Plan& plan, std::size_t output) {
  const int planes = plan.buffers[plan.outputs[output].buffer.index].planes;
  const DeviceImage& survivors = outputs_[output].survivors->view();
  if (planes == 1) return survivors;
  return hold(planeBits(download(device_, survivors), planes), outputs_[output].mergedSurvivors);
}

DeviceImage PlanRunner::hold(const Image& image, std::optional<GuardedBuffer>& place) {
  if (!place || place->view().layout != image.layout()) place.emplace(device_, image.layout());
  place->upload(image);
  return place->view();
}

bool PlanRunner::poisonSurvives(std::size_t output, const DeviceImage& values, std::byte poison,
                                Progress& progress) {
  anySurvivor_->fill(std::byte{0});
  const Launch search = overPixels(instance("findPoison", values.layout.type), values.layout, {128, 2}, {});
  const BoundLaunch bound{
      &search,
      {values, std::to_integer<int>(poison), outputs_[output].survivors->view(), anySurvivor_->view()}};
  Progress unreported;  // too short to show or cancel
  device_.run({&bound, 1}, {}, unreported);
  progress.checkpoint();
  return download(device_, anySurvivor_->view()).at(0, 0) != 0;
}

std::vector<StrayWrites> PlanRunner::inspect(const Plan& plan) {
  std::vector<StrayWrites> all;
  const std::size_t widestStore = plan.program ? widestStoreIn(*plan.program) : 1;
  for (std::size_t index = 0; index < buffers_.size(); ++index) {
    StrayWrites writes = buffers_[index].inspect(widestStore);
    writes.buffer = plan.buffers[index].name;
    if (writes.any()) all.push_back(std::move(writes));
  }
  launchedSinceInspection_ = false;
  return all;
}

}  // namespace seamscope
