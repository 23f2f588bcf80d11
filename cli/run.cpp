#include "cli/run.hpp"

#include <fmt/core.h>

#include <csignal>

#include "cli/check.hpp"
#include "core/command/deliver.hpp"
#include "core/compare/heatmap.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/html/program_page.hpp"
#include "core/memory/advice.hpp"
#include "core/program/read_watch.hpp"
#include "core/replay/explain.hpp"
#include "core/replay/program_memory.hpp"
#include "core/replay/program_report.hpp"
#include "core/replay/replayed_launch.hpp"
#include "core/support/input_files.hpp"
#include "gpu/devices.hpp"
#include "gpu/program_device.hpp"

namespace seamscope {
namespace {

ProgramControl control;

/// Ctrl+C ends the program, and leaves Seamscope to report on it.
Recording runToItsEnd(const CommandLine& line) {
  ProgramJob job = withDeviceChosen(line.program.job);
  const std::vector<std::filesystem::path> destinations{line.program.save, line.report, line.output,
                                                        line.heatmap};
  job.options.keepsContents = line.explained || line.countsMemory || !line.program.reference.empty() ||
                              !std::ranges::all_of(destinations, &std::filesystem::path::empty);
  const ReadWatch watch(destinations);
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int number) {
      control.progress.phase() == Phase::RunningProgram ? void(control.signal = number)
                                                        : control.progress.cancel();
    });
  }
  Recording recording = runProgram(job, control);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  std::ranges::for_each(watch.filesRead(), markAsInput);
  return recording;
}

void saveProgramPictures(const CommandLine& line, ProgramOutcome& outcome) {
  if (!line.output.empty()) {
    const Recording& recording = outcome.recording;
    Image image = outcome.comparison ? outcome.comparison->evidence.comparison.output : Image();
    if (image.empty()) {
      const BufferAtEvent place = chooseBuffer(recording.capture, line.program.buffer);
      image = pictureOf(recording, place.buffer, useAt(recording.capture, place).after,
                        guessShape(recording, place.buffer))
                  .image;
    }
    append(outcome.notes, saveImage(line.output, image));
  }
  if (line.heatmap.empty()) return;
  if (!outcome.comparison)
    return outcome.notes.push_back("No buffer differs from a reference, so no heatmap was saved.");
  const Evidence& evidence = outcome.comparison->evidence;
  append(outcome.notes,
         saveImage(line.heatmap, drawHeatmap(evidence.comparison, evidence.difference.largest)));
}

ExitStatus replay(const CommandLine& line, Recording recording) {
  const BufferAtEvent result = chooseBuffer(recording.capture, line.program.buffer);
  const ReplayedLaunch launch(std::make_shared<const Recording>(std::move(recording)), result);
  Job job = line.job;
  job.workload = launch;
  job.image = launch.input();
  job.rehearsed = true;
  return checkAndReport(line, job, {});
}

}  // namespace

ExitStatus runProgramCommand(const CommandLine& line) {
  const ProgramLine& program = line.program;
  const LoadedImage loaded =
      program.reference.empty() ? LoadedImage() : loadImage(program.reference, line.raw, line.axes);
  const ImageFile reference{program.reference, loaded.image};
  Recording recording = line.command == Command::Run ? runToItsEnd(line) : openCapture(line.image);
  const std::optional<std::size_t> event = program.buffer.event;
  if (line.command == Command::Check && event && program.replays) return replay(line, std::move(recording));

  Devices devices;
  ProgramOutcome outcome = line.command == Command::Compare
                               ? compareCaptures(std::move(recording), openCapture(program.otherRun),
                                                 line.job, devices.open("emulator"))
                               : judgeCapture(std::move(recording), program.ignored);
  append(outcome.notes, loaded.notesNaming(program.reference));
  // The program has run, so a file that cannot be written must not cost its report.
  std::optional<std::string> problem;
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      problem = problem.value_or(error.what());
    }
  };
  if (!program.save.empty()) {
    attempt([&] {
      outcome.recording.store->save(outcome.capture(), program.save);
      printMessage(fmt::format("Saved {}. It holds your source files and the contents of your buffers.",
                               program.save.string()));
    });
  }
  if (!reference.image.empty())
    attempt([&] { judgeAgainst(outcome, reference, program.buffer, line.job, devices.open("emulator")); });
  attempt([&] { saveProgramPictures(line, outcome); });
  Progress unreported;
  if (line.explained)
    attempt([&] {
      explainPixel(outcome, program.buffer, *line.explained, devices.open("emulator"), unreported);
    });
  if (line.countsMemory) {
    outcome.memory = memoryCostOf(std::make_shared<const Recording>(outcome.recording), event,
                                  devices.open("emulator"), unreported);
    append(outcome.notes, memoryNotes(*outcome.memory));
  }
  if (!line.report.empty()) {
    attempt([&] {
      ProgramOutcome forPage = outcome;
      // Only a replay, --explain or --memory may compile and run what a saved capture holds.
      if (line.command == Command::Run) explainExample(forPage, devices.open("emulator"), unreported);
      saveBytes(line.report, programPage(forPage, line.caption));
    });
  }
  printResult(line.json ? jsonReport(outcome) : textReport(outcome, program.listsEvents));
  if (problem) throw Error(*problem);
  const bool failed = line.command != Command::Compare && outcome.capture().programFailed();
  return outcome.verdict == Verdict::Defect || failed ? DefectFound : NoDefect;
}

}  // namespace seamscope
