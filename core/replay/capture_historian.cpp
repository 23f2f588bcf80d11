#include "core/replay/capture_historian.hpp"

#include <fmt/core.h>

#include "core/capture/descriptions.hpp"
#include "core/replay/replayed_launch.hpp"
#include "core/workload/preparation.hpp"

namespace seamscope {
namespace {

/// Where each plane has the pixel.
std::vector<std::size_t> offsetsIn(const BufferView& view, Pixel pixel) {
  std::vector<std::size_t> offsets(view.planes);
  for (int plane = 0; plane < view.planes; ++plane)
    offsets[plane] = (pixel.y + plane * view.height) * view.rowStep + pixel.x * view.pixelBytes();
  return offsets;
}

}  // namespace

CaptureHistorian::CaptureHistorian(std::shared_ptr<const ProgramOutcome> outcome, Device& emulator)
    : outcome_(std::move(outcome)), emulator_(emulator) {}

void CaptureHistorian::setShape(std::size_t buffer, const BufferShape& shape) {
  using enum BufferShape::Form;
  const int planes = shape.form == Planar ? static_cast<int>(shape.element.lanes) : 1;
  views_[buffer] = {
      .name = capture().buffers[buffer].name,
      .element = {shape.element.kind, shape.element.bytes, shape.pixelBytes() / shape.element.bytes},
      .width = static_cast<int>(shape.width),
      .height = static_cast<int>(shape.rows()) / planes,
      .planes = planes,
      .slices = shape.form == Volume ? static_cast<int>(shape.depth) : 1,
      .rowStep = shape.rowStep()};
}

BufferView CaptureHistorian::viewOf(std::size_t buffer) {
  if (!views_.contains(buffer)) setShape(buffer, guessShape(outcome_->recording, buffer));
  return views_[buffer];
}

std::optional<bool> CaptureHistorian::isRight(const PixelAddress& address) const {
  const std::optional<Outcome>& compared = outcome_->comparison;
  if (!compared || address.buffer != outcome_->compared.buffer ||
      address.events != outcome_->compared.event + 1 ||
      !Region::of(compared->resultLayout()).contains(address.pixel))
    return std::nullopt;
  return errorAt(compared->evidence.comparison, address.pixel).kind < ErrorKind::Wrong;
}

bool CaptureHistorian::holds(const Footprint& footprint, const PixelAddress& address) {
  const BufferView view = viewOf(address.buffer);
  return view.region().contains(address.pixel) &&
         std::ranges::any_of(offsetsIn(view, address.pixel),
                             [&](std::size_t offset) { return footprint.meets(offset, view.pixelBytes()); });
}

PixelValue CaptureHistorian::valueIn(const Snapshot& snapshot, const PixelAddress& address) {
  return viewOf(address.buffer).valuesOf(bytesIn(snapshot, address));
}

std::vector<std::byte> CaptureHistorian::bytesIn(const Snapshot& snapshot, const PixelAddress& address) {
  if (snapshot.empty()) return {};
  const BufferView view = viewOf(address.buffer);
  std::vector<std::byte> bytes;
  for (const std::size_t offset : offsetsIn(view, address.pixel)) {
    const std::size_t first = offset / chunkBytes;
    const std::size_t end = (offset + view.pixelBytes() - 1) / chunkBytes + 1;
    const std::vector<std::byte> chunks = outcome_->recording.store->read(
        {snapshot.data.begin() + static_cast<std::ptrdiff_t>(first),
         snapshot.data.begin() + static_cast<std::ptrdiff_t>(end)},
        std::min(end * chunkBytes, capture().buffers[address.buffer].bytes) - first * chunkBytes);
    std::ranges::copy(std::span(chunks).subspan(offset % chunkBytes, view.pixelBytes()),
                      std::back_inserter(bytes));
  }
  return bytes;
}

ReplayedPlan& CaptureHistorian::planOf(const BufferAtEvent& written, Progress& progress) {
  constexpr std::size_t mostPlans = 6;
  auto known = std::ranges::find(plans_, written.event, &ReplayedPlan::firstEvent);
  if (known == plans_.end()) {
    const ReplayedLaunch launch({outcome_, &outcome_->recording}, written);
    auto plan = std::make_shared<const Plan>(launch.emulatorPlan(emulator_, progress));
    if (plans_.size() == mostPlans) plans_.pop_front();
    known = plans_.insert(plans_.end(), {.plan = std::move(plan),
                                         .buffers = launch.buffers(),
                                         .firstEvent = written.event,
                                         .sources = sourcesOf(capture())});
  }
  known->views.clear();
  for (std::size_t index = 0; index < known->buffers.size(); ++index) {
    const BufferView view = viewOf(known->buffers[index]);
    const Buffer& planned = known->plan->buffers[index];
    const bool isArray = capture().buffers[known->buffers[index]].kind == Allocation::Kind::Array;
    if (planned.layout.height > 1 && !isArray && view.rowStep != planned.spacing.pitch)
      throw Error(fmt::format(
          "A history takes the rows of {} as they were guessed, and this shape has other rows.", view.name));
    known->views.push_back(view);
  }
  return *known;
}

PixelHistory CaptureHistorian::replay(std::size_t event, const PixelAddress& address, bool withReads,
                                      Progress& progress) {
  if (!refusals_.contains(event)) try {
      const ProgramEvent& launch = capture().events[event];
      if (launch.fault && launch.fault->kind == Fault::Kind::Timeout)
        throw Error(fmt::format("Event {} cannot be replayed: it does not end.", event));
      PixelHistory history = historyIn(planOf({event, address.buffer}, progress),
                                       {{address.buffer, event + 1, address.pixel},
                                        withReads,
                                        bytesIn(useAt(capture(), {event, address.buffer}).after, address)},
                                       emulator_.sandbox().trialTracer(), progress);
      // A replay starts from the recorded bytes, so only the capture knows which of them nothing had written.
      forEachStep(history.steps, [&](HistoryStep& step) {
        const BufferUse* use = step.address ? launch.useOf(step.address->buffer) : nullptr;
        if (use != nullptr && step.flaw == AccessFlaw::None && holds(use->unwritten, *step.address))
          step.flaw = AccessFlaw::Uninitialized;
      });
      return history;
    } catch (const CompileError& error) {
      refusals_[event] =
          fmt::format("Event {} cannot be replayed, since its kernel does not compile on its own: {}.", event,
                      error.messages().at(0).text);
    } catch (const Error& error) {
      return {.notes = {error.what()}};
    }
  return {.notes = {refusals_[event]}};
}

PixelWrite CaptureHistorian::recordedWrite(std::size_t event, const PixelAddress& address) {
  const ProgramEvent& writer = capture().events[event];
  const BufferUse& use = useAt(capture(), {event, address.buffer});
  const bool isLaunch = writer.kind == ProgramEvent::Kind::Launch;
  return {.event = event,
          .name = writer.name,
          .isLaunch = isLaunch,
          .place = isLaunch ? use.writePlace : writer.place(),
          .value = valueIn(use.after, address)};
}

std::optional<HistoryStep> CaptureHistorian::copiedFrom(std::size_t event, const PixelAddress& address) {
  const ProgramEvent& copy = capture().events[event];
  const auto source = std::ranges::find_if(copy.uses, [](const BufferUse& use) { return !use.read.empty(); });
  if (!copy.isCopy() || source == copy.uses.end()) return std::nullopt;
  // A copy writes its bytes in the order in which it reads them.
  const std::size_t offset = offsetsIn(viewOf(address.buffer), address.pixel)[0];
  std::size_t before = offset == 0 ? 0 : (copy.writtenIn(address.buffer) & Footprint::of(0, offset)).bytes();
  std::optional<std::size_t> from;
  source->read.forEachRun([&](std::size_t begin, std::size_t bytes) {
    if (!from && before < bytes) from = begin + before;
    before -= std::min(before, bytes);
  });
  if (!from) return std::nullopt;
  const BufferView view = viewOf(source->buffer);
  const PixelAddress read{
      source->buffer, event,
      view.locate(static_cast<int>(*from / view.rowStep), static_cast<std::int64_t>(*from % view.rowStep))
          .pixel};
  return HistoryStep{
      .actor = {.places = copy.places},
      .object = fmt::format("{}[{}]", view.name, view.describe(read.pixel)),
      .address = read,
      .canFollow = view.region().contains(read.pixel),
      .buffer = view.name,
      .value = view.region().contains(read.pixel) ? valueIn(source->before, read) : PixelValue(),
      .flaw = holds(source->unwritten, read) ? AccessFlaw::Uninitialized : AccessFlaw::None};
}

void CaptureHistorian::explainNoWrite(PixelHistory& history) {
  const PixelAddress& address = history.address;
  const Allocation::Kind kind = capture().buffers[address.buffer].kind;
  history.unwritten = kind == Allocation::Kind::Device || kind == Allocation::Kind::Array;
  history.whyNoWrite =
      history.unwritten ? "Nothing wrote it."
      : capture().buffers[address.buffer].isSymbol()
          ? "It holds the value that the source gives it."
          : "No copy or launch wrote it. The host's code may have, since it can reach this memory.";
  if (!history.unwritten && address.events < capture().events.size()) {
    if (const BufferUse* use = capture().events[address.events].useOf(address.buffer))
      history.value = valueIn(use->before, address);
  }
}

PixelHistory CaptureHistorian::historyOf(const PixelAddress& address, Progress& progress) {
  // Each takes a run of the whole launch.
  constexpr int mostReplays = 5;
  constexpr std::size_t mostEvents = 1000;
  PixelHistory history;
  std::optional<std::size_t> lastLaunch;
  bool isLast = true;
  int replays = 0;
  bool passesUntraced = false;
  for (std::size_t event = address.events; event-- > 0;) {
    const ProgramEvent& writer = capture().events[event];
    const bool isLaunch = writer.kind == ProgramEvent::Kind::Launch;
    passesUntraced |= isLast && isLaunch && !writer.isTraced();
    if (isLaunch && !lastLaunch && !writer.writtenIn(address.buffer).empty()) lastLaunch = event;
    if (!holds(writer.writtenIn(address.buffer), address)) continue;
    if (history.earlierWrites > 0 || history.writes.size() >= mostEvents) {
      ++history.earlierWrites;
      continue;
    }
    PixelHistory part;
    if (isLaunch && ++replays <= mostReplays) part = replay(event, address, isLast, progress);
    const PixelWrite recorded = recordedWrite(event, address);
    if (isLast) takeValueOfRun(part, recorded.value, capture().ranOnGpu() && isLaunch);
    if (part.writes.empty()) part.writes = {recorded};
    if (std::exchange(isLast, false)) {
      history = std::move(part);
      history.value = recorded.value;
      if (std::optional<HistoryStep> source = copiedFrom(event, address)) history.steps = {*source};
    } else {
      history.writes.insert(history.writes.begin(), part.writes.begin(), part.writes.end());
      history.earlierWrites += part.earlierWrites;
    }
  }
  history.address = address;
  history.buffer = viewOf(address.buffer);
  history.whyNoWrite.clear();
  if (isLast) explainNoWrite(history);
  // A fill or an upload is no answer to why the kernel left the pixel out.
  if (lastLaunch && (isLast || history.writes.back().event < *lastLaunch)) {
    const PixelHistory skipped = replay(*lastLaunch, address, true, progress);
    history.missing = skipped.missing;
    if (skipped.missing) history.whyNoWrite += (isLast ? " " : "") + skipped.whyNoWrite;
  }
  if (replays > mostReplays)
    history.notes.push_back(fmt::format(
        "Only the last {} launches that wrote it were replayed, so the others have no thread.", mostReplays));
  if (passesUntraced)
    history.notes.emplace_back("A later launch was not traced, and may have written it too.");
  return history;
}

std::optional<PixelAddress> exampleOf(const ProgramOutcome& outcome) {
  const Capture& capture = outcome.capture();
  if (outcome.findings.empty()) return std::nullopt;
  if (const std::optional<Outcome>& compared = outcome.comparison) {
    if (const std::optional<Pixel> worst = compared->evidence.difference.placeOfDefect())
      return PixelAddress{outcome.compared.buffer, outcome.compared.event + 1, *worst};
  }
  for (const Finding& finding : outcome.findings) {
    if (!finding.event) continue;
    const ProgramEvent& event = capture.events[*finding.event];
    for (const BufferUse& use : event.uses) {
      if (finding.cause == Cause::BlockSeam && finding.example && !use.written.empty())
        return PixelAddress{use.buffer, *finding.event + 1, *finding.example};
    }
    for (const Hazard& race : event.hazards) {
      if (finding.cause != Cause::GlobalRace || race.kind != Hazard::Kind::GlobalRace || !race.spot.buffer)
        continue;
      const std::size_t buffer = *race.spot.buffer;
      if (const std::optional<Pixel> pixel =
              pixelAtByte(guessShape(outcome.recording, buffer), race.spot.offset))
        return PixelAddress{buffer, *finding.event + 1, *pixel};
    }
  }
  return std::nullopt;
}

}  // namespace seamscope
