#include "cli/check.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <future>

#include "core/check/checker.hpp"
#include "core/check/memory_count.hpp"
#include "core/command/deliver.hpp"
#include "core/excerpt/job_source.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/html/html_report.hpp"
#include "core/memory/advice.hpp"
#include "core/replay/explain.hpp"
#include "core/report/contact_sheet.hpp"
#include "core/report/json_report.hpp"
#include "core/report/sweep_report.hpp"
#include "core/report/text_report.hpp"
#include "core/support/progress.hpp"
#include "gpu/devices.hpp"

namespace seamscope {
namespace {

/// Runs `work`, and meanwhile keeps one line of progress on a terminal, after what `heading` gives.
template <typename Work, typename Heading>
auto withProgressLine(const Progress& progress, Heading heading, Work work) {
  auto result = std::async(std::launch::async, work);
  if (isatty(STDERR_FILENO) != 0) {
    constexpr const char* clearLine = "\r\033[K";
    while (result.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
      fmt::print(stderr, "{}{}{}: {:.0f}%", clearLine, heading(), describe(progress),
                 100 * progress.fraction());
    }
    fmt::print(stderr, "{}", clearLine);
  }
  return result.get();
}

}  // namespace

ExitStatus runCheck(const CommandLine& line) {
  const LoadedImage loaded = loadImage(line.image, line.raw, line.axes);
  Job job = line.job;
  job.image = loaded.image;
  if (!job.abilities().runsKernel) job.device = "emulator";  // a GPU's context would only cost time
  return checkAndReport(line, job, loaded.notes);
}

ExitStatus checkAndReport(const CommandLine& line, const Job& job, const std::vector<std::string>& notes) {
  Progress progress;
  // The kernel has run, so a pixel that has no history must not cost its report.
  std::optional<std::string> problem;
  std::optional<Outcome> forPage;
  Outcome outcome = withProgressLine(
      progress, [] { return ""; },
      [&] {
        Devices devices;
        CheckObserver nobody;
        Outcome checked = Checker().check(job, devices.open(job.device), progress, nobody);
        checked.addNotes(notes);
        checked.addNotes(line.notes);
        checked.addNotes(devices.notes());
        if (line.countsMemory) {
          checked.memory = memoryCostOf(checked, devices.open(job.device), progress);
          checked.addNotes(memoryNotes(*checked.memory));
        }
        try {
          if (line.explained) explainPixel(checked, *line.explained, devices.open("emulator"), progress);
        } catch (const Error& error) {
          problem = error.what();
        }
        if (!line.report.empty())
          explainExample(forPage.emplace(checked), devices.open("emulator"), progress);
        return checked;
      });

  savePictures(line, outcome);
  printResult(line.json ? jsonReport(outcome) : textReport(outcome));
  if (forPage) {
    forPage->notes = outcome.notes;
    const HtmlReport report(
        {job, line.image, line.raw, line.axes, line.caption, sourcesOf(job), machineVersions()});
    saveBytes(line.report, report.page(*forPage));
  }
  if (problem) throw Error(*problem);
  return outcome.isDefect() ? DefectFound : NoDefect;
}

ExitStatus runSweepCommand(const CommandLine& line) {
  const LoadedImage loaded = loadImage(line.image, line.raw, line.axes);
  Job job = line.job;
  job.image = loaded.image;

  Sweep sweep;
  ContactSheet sheet;
  std::optional<HtmlReport> report;
  if (!line.report.empty())
    report =
        HtmlReport({job, line.image, line.raw, line.axes, line.caption, sourcesOf(job), machineVersions()});
  Progress progress;
  std::atomic<std::size_t> done = 0;
  const auto heading = [&] { return fmt::format("{} of {} done. ", done.load(), line.blocks.size()); };
  withProgressLine(progress, heading, [&] {
    Devices devices;
    Checker checker;
    const Sweeper::Tools tools{checker, devices.open(job.device), devices.open("emulator")};
    Sweeper(job).run(line.blocks, tools, progress, [&](SweptBlock swept) {
      swept.outcome.addNotes(loaded.notes);
      swept.outcome.addNotes(line.notes);
      swept.outcome.addNotes(devices.notes());
      if (!line.sheet.empty()) sheet.add(swept);
      if (report) report->add(swept);
      sweep.push_back(swept.figuresOnly());
      ++done;
    });
  });

  // The figures first, so that a sheet that cannot be saved does not lose them.
  printResult(line.json  ? jsonSweepReport(sweep)
              : line.csv ? csvSweepReport(sweep)
                         : textSweepReport(sweep, line.countsMemory));
  if (line.csv) {  // it has no column for them
    std::ranges::for_each(loaded.notes, printMessage);
    std::ranges::for_each(line.notes, printMessage);
  }
  if (!line.sheet.empty()) {
    for (const std::string& note : saveImage(line.sheet, sheet.draw(sweep))) printMessage(note);
  }
  if (report) saveBytes(line.report, report->sweepPage());
  return verdictOf(sweep) == Verdict::Defect ? DefectFound : NoDefect;
}

}  // namespace seamscope
