#include "gui/windows/workbench/program_scenes.hpp"

namespace seamscope {

TourScene sceneOfProgram(const Workbench& workbench, ViewSettings viewSettings) {
  const EventSelection& events = workbench.events;
  if (!events.buffer())
    throw Error("The program has not read or written a buffer yet, so it has nothing to show.");
  const auto [event, buffer] = *events.buffer();
  SceneProgram program{
      .request = events.capture()->request,
      .capture = events.outcome()->recording.path,
      .ignored = events.outcome()->ignored,
      .place = {events.index(), event == events.index() ? events.capture()->buffers[buffer].name : ""},
      .slice = events.slice(),
      .outcome = events.outcome()};
  if (events.shapes()->isChosen(buffer)) program.shape = events.shapes()->of(buffer);
  viewSettings.loop = viewSettings.times = false;
  return {.job = {.workload = ComparedFiles(ImageFile())}, .viewSettings = viewSettings, .program = program};
}

bool restoreProgram(const Workbench& workbench, const SceneProgram& program,
                    const std::function<void()>& shown) {
  EventSelection& events = workbench.events;
  if (program.outcome && program.outcome == events.outcome()) {
    shown();
    return true;
  }
  if (!workbench.docks.kernelFiles.giveWayTo({})) return false;
  events.startAt(program.place);
  program.capture.empty()
      ? workbench.program.run({.request = program.request, .folder = program.folder}, program.ignored)
      : workbench.program.open(QString::fromStdString(program.capture), program.ignored);
  auto* once = new QObject(&workbench.pages);
  const auto end = [once, &events] {
    events.disconnect(once);
    once->deleteLater();
  };
  QObject::connect(&workbench.program, &ProgramSession::openChanged, once, end);
  QObject::connect(&events, &EventSelection::shown, once, [end, shown, program, &events] {
    if (program.shape && events.buffer() && events.shape() != program.shape &&
        objectionTo(*program.shape, events.capture()->buffers[events.buffer()->buffer].bytes).isEmpty()) {
      events.setShape(program.shape);
    }
    end();
    events.setSlice(program.slice);
    shown();
  });
  return true;
}

}  // namespace seamscope
