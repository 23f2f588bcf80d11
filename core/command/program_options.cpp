#include "core/command/program_options.hpp"

#include "core/options/job_fields.hpp"
#include "core/options/job_text.hpp"
#include "core/options/recipe_file.hpp"
#include "core/support/input_files.hpp"
#include "core/support/text.hpp"
#include "core/support/tokens.hpp"

namespace seamscope {
namespace {

std::uint64_t parseCount(const char* flag, const std::string& text, std::uint64_t lowest) {
  const std::optional<std::uint64_t> number = parseWholeNumber(text, lowest, 1'000'000'000);
  if (!number) throw Error(fmt::format("{} takes a whole number from {} on, not '{}'.", flag, lowest, text));
  return *number;
}

void addRepeatable(CLI::App& app, const char* flag, const char* form, const std::string& help,
                   const ReadOption& read) {
  addText(app, flag, form, help + "; repeatable", read)->trigger_on_parse();
}

void checkRunOptions(CommandLine& line) {
  const ProgramRequest& request = line.program.job.request;
  const ProgramJob& job = line.program.job;
  if (request.sources.empty() && request.arguments.empty()) {
    throw Error(
        "run needs a program's source, as in 'seamscope run blur.cu -- in.pgm out.pgm', or a command, as in "
        "'seamscope run -- python blur.py'.");
  }
  if (request.sources.empty() && job.device == "emulator")
    throw Error(
        "A program that is already built cannot run on the emulator. Name its .cu files before the --.");
  const bool hasBuildOptions = request.defines.size() + request.includeFolders.size() +
                                   request.libraryFolders.size() + request.libraries.size() >
                               0;
  if (request.sources.empty() && hasBuildOptions)
    throw Error("-D, -I, -L and -l are for a program that is built from its .cu files.");
  if (job.options.seed && (request.sources.empty() || job.device.starts_with("cuda")))
    throw Error("--seed needs the emulator, since a GPU chooses the order of a program's blocks itself.");
  for (const std::string& source : request.sources) {
    if (!hasExtension(source, {".cu", ".cpp", ".cc", ".cxx", ".c"})) {
      throw Error(isCaptureFile(source)
                      ? fmt::format("'{0}' is a capture; judge it with 'seamscope check {0}'.", source)
                      : fmt::format("'{}' is not a .cu or .cpp file. The program's own arguments, or a "
                                    "command to run, go after --.",
                                    source));
    }
    markAsInput(source);
  }
  // The program may read any file that an argument names, as in "in.pgm" or "--input=in.pgm".
  for (const std::string& argument : request.arguments) {
    for (const std::string& name : {argument, argument.substr(argument.find('=') + 1)}) {
      if (std::error_code none; std::filesystem::is_regular_file(name, none)) markAsInput(name);
    }
  }
  line.program.job.folder = std::filesystem::current_path();
  line.program.job.printsToErrors = line.json;
}

/// An option that would do nothing must not seem to have been applied.
void refuseIdleProgramOptions(const CommandLine& line, const JobOptions& job) {
  const ProgramLine& program = line.program;
  const bool replays = line.command == Command::Check && program.buffer.event && program.replays;
  if (replays && (!program.ignored.empty() || program.listsEvents))
    throw Error("--ignore and --events are for the whole capture, and --event replays one launch of it.");
  if (replays || line.command == Command::Compare) return;
  if (job.saysHowToRun())
    throw Error(
        "--block, --device, --runs and --shake are for a launch that is replayed, which takes --event N "
        "and no --reference.");
  if ((program.buffer.event || !program.buffer.name.empty()) && line.output.empty() &&
      program.reference.empty() && !line.explained && !line.countsMemory)
    throw Error(
        "--event and --buffer choose what --output, --reference and --explain mean. To replay a launch, "
        "use 'seamscope check FILE.seam --event N'.");
}

}  // namespace

void addRunOptions(CLI::App& run, CommandLine& line) {
  ProgramRequest& request = line.program.job.request;
  RecordingOptions& recording = line.program.job.options;
  run.add_option("SOURCES", request.sources,
                 "The program's .cu and .cpp files. Its own arguments go after --. With no files, what "
                 "follows -- is a command to run on the GPU")
      ->type_name("FILE");
  const auto addTo = [](std::vector<std::string>& list) {
    return [&list](const std::string& text) { list.push_back(text); };
  };
  addRepeatable(run, "-D", "NAME[=VALUE]", "Define a macro",
                [&](const std::string& text) { request.defines.push_back(parseDefine(text)); });
  addRepeatable(run, "-I", "FOLDER", "Look for headers in this folder too", addTo(request.includeFolders));
  addRepeatable(run, "-L", "FOLDER", "Look for libraries in this folder too", addTo(request.libraryFolders));
  addRepeatable(run, "-l", "NAME", "Link this library", addTo(request.libraries));
  addText(run, "--std", "c++NN", "The language's version: c++17, the default, or c++20",
          [&](const std::string& text) {
            const std::string standard = lowercased(text);
            if (!isOneOf(standard, {"c++11", "c++14", "c++17", "c++20"}))
              throw Error(fmt::format("--std takes c++17 or c++20, not '{}'.", text));
            request.standard = standard == "c++20" ? standard : "c++17";
          });
  addText(run, "--device", "NAME", "auto, cuda, cuda:N or emulator (default: a GPU, if one can be used)",
          [&](const std::string& text) { line.program.job.device = parseDevice(text); });
  addText(run, "--timeout", "SECONDS",
          "Stop a launch after this long (default on the emulator: when one block takes 10)",
          [&](const std::string& text) { recording.timeoutSeconds = parseTimeout(text); });
  addText(run, "--seed", "N", "On the emulator, run each launch's blocks in a random order, from this seed",
          [&](const std::string& text) { recording.seed = parseSeed(text); });
  addPath(run, "--reference", "Compare the last download of this image's size with it",
          line.program.reference);
  for (const JobField& field : jobFields()) {
    if (isOneOf(field.flag, {"--tolerance", "--roi", "--ignore-border"}))
      addText(run, field.flag, field.value, field.help,
              [&](const std::string& text) { field.read(line.job, text); });
  }

  addPath(run, "--save", "Keep the capture as a .seam file, with your sources and every buffer",
          line.program.save);
  run.add_flag("--view", line.program.view, "Open the capture in the viewer");
  addRepeatable(run, "--only", "KERNEL", "Record only this kernel's launches in full", addTo(recording.only));
  addText(run, "--skip", "N", "Record in full only after so many launches",
          [&](const std::string& text) { recording.skip = parseCount("--skip", text, 0); });
  addText(run, "--count", "N", "Record only so many launches in full",
          [&](const std::string& text) { recording.count = parseCount("--count", text, 1); });
  addText(run, "--budget", "MB", "The most that the capture's buffers may take (default: 2000)",
          [&](const std::string& text) {
            line.program.job.budgetBytes = parseCount("--budget", text, 1) * 1'000'000;
          });
}

void addCaptureOptions(CLI::App& app, CommandLine& line) {
  constexpr const char* group = "A whole program";
  ProgramLine& program = line.program;
  addText(app, "--ignore", "CAUSE[@FILE:LINE]", "Give such findings as notes; repeatable",
          [&](const std::string& text) {
            const std::string cause =
                lowercased(text.substr(0, text.find('@')));  // the file's name keeps its case
            program.ignored.push_back(parseIgnoreRule(cause + text.substr(cause.size())));
          })
      ->trigger_on_parse()
      ->group(group);
  addText(app, "--event", "N",
          "The event that --output, --reference and --explain mean; with check, a launch to replay",
          [&](const std::string& text) { program.buffer.event = parseCount("--event", text, 0); })
      ->group(group);
  app.add_option("--buffer", program.buffer.name,
                 "The buffer that they mean, by its variable or the kernel's parameter")
      ->type_name("NAME")
      ->group(group);
  app.add_flag("--events", program.listsEvents, "List the program's events, with their numbers")
      ->group(group);
}

void readProgramOptions(CommandLine& line, JobOptions& job, const std::filesystem::path& second,
                        const std::filesystem::path& again) {
  ProgramLine& program = line.program;
  const bool isViewer = line.command == Command::View || program.view;
  if (line.command == Command::Run) {
    checkRunOptions(line);
  } else {
    if (line.command == Command::SweepBlocks || job.namesWorkload() || !again.empty())
      throw Error(
          "A capture holds its own kernels and images. 'seamscope check FILE.seam --event N' replays a "
          "launch.");
    program.otherRun = second;
    if (!second.empty() && (line.command != Command::Compare || !isCaptureFile(second)))
      throw Error(
          "Two captures go with 'seamscope compare'. A capture and an image go with 'seamscope check "
          "--reference'.");
    program.reference = job.take("--reference");
    program.replays =
        program.reference.empty() && ((line.output.empty() && !line.explained) || job.saysHowToRun());
    line.job = job.job(1);
    for (const std::filesystem::path& file : {line.image, second}) markAsInput(file);
  }
  markAsInput(program.reference);
  if (!isViewer) refuseIdleProgramOptions(line, job);
  const bool hasFiles =
      !(line.report.empty() && line.output.empty() && line.heatmap.empty() && program.reference.empty());
  if (isViewer && (hasFiles || line.json))
    throw Error(
        "The window shows a program's capture. For --json, --report, --output, --heatmap or --reference, "
        "leave out --view, or use 'seamscope check FILE.seam'.");
  if (!isViewer && !line.screenshot.empty()) throw Error("--screenshot needs --view.");
  const bool compares = line.command == Command::Compare || !program.reference.empty() ||
                        (program.replays && program.buffer.event);
  if (!line.heatmap.empty() && !compares)
    throw Error("--heatmap needs a --reference to compare the result with.");
}

}  // namespace seamscope
