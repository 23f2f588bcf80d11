#include "core/trial/trial.hpp"

#include <cmath>

#include "core/array/opencv.hpp"
#include "core/array/planes.hpp"
#include "core/binding/values.hpp"
#include "core/plan/launches.hpp"

namespace seamscope {
namespace {

double shareOf(const Reach& reach, const Buffer& buffer) {
  const std::size_t pitch = buffer.spacing.pitch > 0 ? buffer.spacing.pitch : buffer.layout.rowBytes();
  std::size_t written = 0;
  for (std::size_t row = 0; row < std::size_t(buffer.layout.height) && row * pitch < reach.written.size();
       ++row) {
    const auto bytes = std::span(reach.written).subspan(row * pitch);
    written += std::ranges::count(bytes.first(std::min(bytes.size(), buffer.layout.rowBytes())), 1);
  }
  return static_cast<double>(written) / static_cast<double>(buffer.layout.bytes());
}

Plan withRoom(const Binding& binding) {
  constexpr std::size_t mostRoom = std::size_t{32} << 20;
  constexpr std::size_t leastRoom = std::size_t{1} << 19;
  constexpr std::size_t mostLaunches = 16;
  Plan plan = binding.plan;
  plan.program->source = binding.emulatedSource;
  plan.launches.resize(std::min(plan.launches.size(), mostLaunches));
  for (const std::optional<BufferId>& given : binding.given) {
    if (!given) continue;
    auto& [pitch, guardRows] = plan.buffers[given->index].spacing;
    const std::size_t bytes = pitch * plan.buffers[given->index].layout.height;
    guardRows = std::clamp(9 * bytes, leastRoom, mostRoom) / pitch + 1;
  }
  return plan;
}

std::vector<TriedBuffer> buffersOf(const Trial& trial) {
  const Binding& binding = trial.binding;
  std::vector<TriedBuffer> all;
  for (std::size_t parameter = 0; parameter < binding.given.size(); ++parameter) {
    if (!binding.given[parameter]) continue;
    const BufferId id = *binding.given[parameter];
    TriedBuffer tried{parameter, id, binding.plan.buffers[id.index], trial.trace.reaches.at(id.index)};
    const std::string& value = trial.summary.arguments()[parameter].value;
    if (value.starts_with('{')) continue;
    if (!isList(value)) tried.use = BufferText::parse(value);
    if (id.index < binding.copies.size() && tried.reach.empty() && binding.copies[id.index].end > 0) {
      const auto& [end, written, onDevice] = binding.copies[id.index];
      // The kernels' steps through the copy are steps through this too, unless the copy has padded rows.
      const Buffer* copy = onDevice ? &binding.plan.buffers[onDevice->index] : nullptr;
      if (copy != nullptr && copy->spacing.pitch == copy->layout.rowBytes())
        tried.reach = trial.trace.reaches.at(onDevice->index);
      tried.reach.begin = 0;
      tried.reach.end = static_cast<std::int64_t>(end);
      tried.reach.read = !written;
      tried.reach.written.assign(written ? end : 0, 1);
      tried.onHost = true;
    }
    all.push_back(std::move(tried));
  }
  return all;
}

Image cornerForTrial(const Image& volume) {
  const int width = volume.width();
  const int height = volume.slice().height;
  const auto side = [](int whole, int period) { return std::min(whole, period + whole % period); };
  if (width == height && height == volume.slices())  // a kernel may take one size for all three
    return cornerOf(volume, side(width, 32), side(width, 32), side(width, 32));
  return cornerOf(volume, side(width, 32), side(height, width == height ? 32 : 16), side(volume.slices(), 8));
}

}  // namespace

double TriedBuffer::reached() const {
  const std::size_t padding = buffer.spacing.pitch - buffer.layout.rowBytes();
  return static_cast<double>(reach.end) / static_cast<double>(bytes() - padding);
}

double TriedBuffer::shareWritten() const {
  return shareOf(reach, buffer);
}

bool TriedBuffer::isFarTooSmall() const {
  // A block with no bounds test, or a window with no clamp, goes some rows too far.
  constexpr std::size_t mostStrayRows = 40;
  const std::size_t margin =
      std::max(buffer.layout.height > 1 ? mostStrayRows * buffer.spacing.pitch : 0, bytes() / 3);
  // No size explains a wild pointer.
  constexpr std::int64_t farthest = std::int64_t{1} << 32;
  const std::int64_t beyond = std::max(reach.end - static_cast<std::int64_t>(bytes()), -reach.begin);
  return std::cmp_greater(beyond, margin) && beyond < farthest;
}

bool Trial::has(Hazard::Kind kind, std::optional<bool> inSharedMemory) const {
  const bool needsEffect = kind == Hazard::Kind::UninitializedRead || kind == Hazard::Kind::PaddingRead;
  return std::ranges::any_of(trace.hazards, [&](const Hazard& hazard) {
    return hazard.kind == kind && (hazard.reachesResult || !needsEffect) &&
           hazard.spot.shared == inSharedMemory.value_or(hazard.spot.shared);
  });
}

bool Trial::readsUnwritten(const TriedBuffer& buffer) const {
  return std::ranges::any_of(trace.hazards, [&](const Hazard& hazard) {
    return hazard.kind == Hazard::Kind::UninitializedRead && hazard.spot.buffer == buffer.id.index;
  });
}

const TriedBuffer* Trial::result() const {
  const auto isResult = [&](const TriedBuffer& each) { return each.id.index == binding.plan.result().index; };
  const auto found = std::ranges::find_if(buffers, isResult);
  return found == buffers.end() ? nullptr : &*found;
}

double Trial::inputReached() const {
  const auto input = std::ranges::find_if(buffers, &TriedBuffer::isInput);
  return input == buffers.end() ? 1 : std::min(input->reached(), 1.0);
}

double Trial::shareWritten() const {
  const Buffer& buffer = binding.plan.resultBuffer();
  const bool cutShort = trace.launches < binding.plan.launches.size();
  if (!isWhole() || cutShort || buffer.contents != Contents::Poison) return 1;
  return shareOf(trace.reaches.at(binding.plan.result().index), buffer);
}

std::size_t Trial::bytesWritten() const {
  double bytes = 0;
  for (const TriedBuffer& each : buffers)
    bytes += each.shareWritten() * static_cast<double>(each.buffer.layout.bytes());
  return std::llround(bytes);
}

bool Trial::isFarOff() const {
  return !error.empty() || std::ranges::any_of(buffers, &TriedBuffer::isFarTooSmall) ||
         shareWritten() < leastShare;
}

bool Trial::straysEverywhere() const {
  std::uint64_t strays = 0;
  for (const Hazard& hazard : trace.hazards)
    strays += hazard.kind == Hazard::Kind::OutOfBounds && !hazard.spot.shared ? hazard.count : 0;
  return 2 * strays > binding.input.values.layout().pixels();
}

bool Trial::readsLikeImage(const TriedBuffer& table, const Slot& slot) const {
  constexpr std::int64_t longestTable = 1024;
  const std::int64_t items = table.reach.end / static_cast<std::int64_t>(slot.scalar.bytes);
  return items > longestTable && 2 * items >= *wholeValue("width * height * depth", binding.variables);
}

int Trial::faults() const {
  using enum Hazard::Kind;
  constexpr int couldNotRun = 1000;
  if (!error.empty()) return couldNotRun;
  int faults = (trace.fault ? 8 : 0) + (isFarOff() ? 16 : 0) + (shareWritten() < 1 ? 2 : 0) +
               (straysEverywhere() ? 2 : 0);
  for (const Hazard::Kind kind :
       {GlobalRace, SharedRace, DivergentBarrier, UninitializedRead, PaddingRead, OutOfBounds})
    faults += (has(kind, true) ? 4 : 0) + (has(kind, false) ? 4 : 0);
  return faults + (isWhole() && inputReached() < leastShare ? 1 : 0);
}

Trial runTrial(const TrialSubject& subject, const Guesses& guesses, const Image& image) {
  const TraceLimits limits{.budget = 15'000'000,
                           .withReaches = true,
                           .seconds = std::clamp(subject.recipe.timeoutSeconds.value_or(5), 2.0, 5.0)};
  Trial trial{guesses};
  try {
    trial.binding = subject.bind(guesses, image, trial.summary);
    if (trial.binding.emulatedSource.empty()) throw Error("Only a GPU can run it.");
    trial.trace = subject.tracer.trace(withRoom(trial.binding), limits, subject.progress);
    trial.buffers = buffersOf(trial);
  } catch (const OutOfMemory&) {
    throw;
  } catch (const KernelFault& error) {
    trial.error = error.what();
    trial.trace.fault = error.fault();
  } catch (const Error& error) {
    trial.error = error.what();
  }
  return trial;
}

Image trialPartOf(const Image& image) {
  if (image.slices() > 1) return cornerForTrial(image);
  constexpr int period = 64;
  int height = period + image.height() % period;
  int width = period + image.width() % period;
  // The longer side stays the longer one, and no simple multiple of the other, so that the two can be told
  // apart.
  if (image.width() != image.height()) {
    const int shorter = image.width() > image.height() ? height : width;
    int& longer = image.width() > image.height() ? width : height;
    while (longer < shorter + period / 4 || (2 * longer % shorter == 0 && shorter > period)) longer += period;
  }
  const Region part{0, 0, std::min(width, image.width()), std::min(height, image.height())};
  if (part == Region::of(image.layout()) || part.width < 2) return image;
  Image small = cropped(image, part);
  double lowest = 0;
  double highest = 0;
  cv::minMaxIdx(asMat(image).reshape(1), &lowest, &highest);
  asMat(small)(cv::Rect(0, 0, 1, 1)) = cv::Scalar::all(lowest);
  asMat(small)(cv::Rect(1, 0, 1, 1)) = cv::Scalar::all(highest);
  return small;
}

}  // namespace seamscope
