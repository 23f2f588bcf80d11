#include "gui/engine/scene_program.hpp"

#include <fmt/format.h>

#include "core/replay/thumbnail.hpp"
#include "gpu/program_device.hpp"
#include "gui/model/buffer_shapes.hpp"
#include "gui/model/tour/program_keys.hpp"

namespace seamscope {
namespace {

/// The buffer that the event wrote, or else read.
std::optional<BufferAtEvent> bufferOfEvent(const Capture& capture, std::size_t index) {
  const auto isTouched = [](const BufferUse& use) { return !use.read.empty() || !use.written.empty(); };
  if (std::ranges::none_of(capture.events[index].uses, isTouched)) return std::nullopt;
  return chooseBuffer(capture, {index});
}

/// As in the main window: the first finding by default, and for a wait the last buffer before it.
std::pair<std::size_t, BufferAtEvent> eventAndBuffer(const ProgramOutcome& outcome, BufferRequest request) {
  const Capture& capture = outcome.capture();
  if (!request.event && request.name.empty() && !outcome.findings.empty())
    request.event = outcome.findings.front().event;
  if (request.name.empty() && request.event.value_or(SIZE_MAX) < capture.events.size()) {
    for (std::size_t index = *request.event + 1; index-- > 0;) {
      if (const std::optional<BufferAtEvent> place = bufferOfEvent(capture, index))
        return {*request.event, *place};
    }
  }
  const BufferAtEvent place = chooseBuffer(capture, request);
  return {place.event, place};
}

/// As many as a slide has room for, around the chosen one.
std::vector<std::size_t> eventsAround(const Capture& capture, std::size_t chosen) {
  constexpr std::ptrdiff_t mostRows = 6;
  std::vector<std::size_t> listed;
  for (std::size_t index = 0; index < capture.events.size(); ++index) {
    const ProgramEvent& event = capture.events[index];
    const bool isRoutine = event.kind == ProgramEvent::Kind::Allocate ||
                           event.kind == ProgramEvent::Kind::Free ||
                           event.coverage == ProgramEvent::Coverage::Library;
    if (index == chosen || event.failure || !isRoutine) listed.push_back(index);
  }
  const std::ptrdiff_t rows = std::min(mostRows, std::ssize(listed));
  const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(
      std::ranges::find(listed, chosen) - listed.begin() - rows / 2, 0, std::ssize(listed) - rows);
  return {listed.begin() + first, listed.begin() + first + rows};
}

}  // namespace

std::shared_ptr<const ProgramOutcome> ScenePrograms::record(const SceneProgram& program,
                                                            const std::string& device, Progress& progress) {
  constexpr double longestRun = 300;
  if (program.outcome) return program.outcome;
  const std::string key = fmt::format(
      "{}{}", programText({program.request, program.folder, program.capture, program.ignored}, "/"),
      program.revision);
  if (last_ && key == lastKey_) return last_;
  progress.begin(program.capture.empty() ? Phase::RunningProgram : Phase::Preparing);
  ProgramControl control{.owner = &progress};
  // "auto" falls back on the emulator where a GPU runs kernels, but programs cannot be built or recorded.
  const ProgramJob job{.request = program.request,
                       .folder = program.folder,
                       .device = device == "emulator" ? device : "auto",
                       .options = {.keepsContents = true},
                       .unattendedSeconds = longestRun};
  last_ = std::make_shared<const ProgramOutcome>(judgeCapture(
      program.capture.empty() ? runProgram(withDeviceChosen(job), control) : openCapture(program.capture),
      program.ignored));
  lastKey_ = key;
  return last_;
}

Job ScenePrograms::jobOf(const SceneProgram& program, const std::string& device, SceneResult& result,
                         Progress& progress) {
  constexpr int thumbnailSide = 360;
  const std::shared_ptr<const ProgramOutcome> outcome = record(program, device, progress);
  const Capture& capture = outcome->capture();
  const auto [event, shown] = eventAndBuffer(*outcome, program.place);
  if (program.shape) {
    const QString objection = objectionTo(*program.shape, capture.buffers[shown.buffer].bytes);
    if (!objection.isEmpty()) throw Error(objection.toStdString());
  }
  BufferShapes shapes(outcome);
  const auto shapeOf = [&, own = shown.buffer](std::size_t buffer) {
    return buffer == own && program.shape ? *program.shape : shapes.of(buffer);
  };
  result.eventIndex = event;
  for (const std::size_t index : eventsAround(capture, event)) {
    progress.checkpoint();
    ListedEvent& row = result.events.emplace_back(ListedEvent{index});
    const std::optional<BufferAtEvent> place = bufferOfEvent(capture, index);
    if (!place || useAt(capture, *place).after.empty()) continue;
    row.thumbnail = thumbnailOf(outcome->recording, place->buffer, useAt(capture, *place).after,
                                shapeOf(place->buffer), thumbnailSide);
  }
  const CapturedBuffer buffer(std::filesystem::path(capture.request.name()).filename(), outcome, shown,
                              shapeOf(shown.buffer), program.slice);
  return {.image = buffer.after.image, .workload = buffer, .block = buffer.block, .device = device};
}

void turnToEvent(SceneResult& result) {
  const Capture& capture = result.buffer()->program->capture();
  const SourcePlace line = result.event()->place();
  Outcome& outcome = result.jobs.front().swept.outcome;
  // A capture has only its GPU's number, so the name is known only for a run on this machine.
  if (outcome.device.id != capture.device || !result.buffer()->program->recording.path.empty())
    outcome.device = {capture.device, capture.ranOnGpu() ? "a GPU" : "CPU", !capture.ranOnGpu()};
  std::vector<Finding>& findings = outcome.diagnosis.findings;
  const auto isHere = [&](const Finding::Place& place) {
    return place.source.file == line.file && place.source.line == line.line;
  };
  auto found = std::ranges::find(findings, std::optional(result.eventIndex), &Finding::event);
  if (found == findings.end())
    found = std::ranges::find_if(
        findings, [&](const Finding& each) { return std::ranges::any_of(each.places, isHere); });
  result.concernsEvent = found != findings.end();
  if (result.concernsEvent) std::rotate(findings.begin(), found, found + 1);
}

}  // namespace seamscope
