#include "cli/check.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "core/command/deliver.hpp"
#include "core/files/load_image.hpp"
#include "core/job/checker.hpp"
#include "core/report/json_report.hpp"
#include "core/report/text_report.hpp"
#include "gpu/devices.hpp"

namespace seamscope {
namespace {

/// Keeps one line of progress on a terminal until the work is done.
void showProgress(const std::future<Outcome>& work, const Progress& progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr const char* clearLine = "\r\033[K";
  while (work.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
    fmt::print(stderr, "{}{}: {:.0f}%", clearLine, describe(progress.stage()), 100 * progress.fraction());
  }
  fmt::print(stderr, "{}", clearLine);
}

}  // namespace

ExitStatus runCheck(const CommandLine& line) {
  const LoadedImage loaded = loadImage(line.image);
  Job job = line.job;
  job.image = loaded.image;

  Progress progress;
  auto work = std::async(std::launch::async, [&] {
    Devices devices;
    CheckObserver nobody;
    Outcome outcome = Checker().check(job, devices.open(job.device), progress, nobody);
    outcome.addNotes(loaded.notes);
    outcome.addNotes(devices.notes());
    return outcome;
  });
  showProgress(work, progress);
  Outcome outcome = work.get();

  savePictures(line, outcome);
  printResult(line.json ? jsonReport(outcome) : textReport(outcome));
  return outcome.diagnosis.verdict == Verdict::Defect ? DefectFound : NoDefect;
}

}  // namespace seamscope
