#include "core/command/command_line.hpp"

#include <fmt/core.h>

#include "core/check/sweep.hpp"
#include "core/command/deliver.hpp"
#include "core/command/inspection_options.hpp"
#include "core/command/job_options.hpp"
#include "core/command/presentation_options.hpp"
#include "core/command/program_options.hpp"
#include "core/files/load_image.hpp"
#include "core/options/job_text.hpp"
#include "core/options/recipe_file.hpp"
#include "core/support/input_files.hpp"
#include "core/workload/compared_files.hpp"

namespace seamscope {
namespace {

class Parser {
 public:
  Parser() {
    app_.footer(
        "Exit status: 0 for no defect, 1 for a defect (run, check, sweep and compare) or a program that "
        "fails, 2 if it could not run.");
    app_.set_version_flag("--version", "seamscope " SEAMSCOPE_VERSION);
    app_.require_subcommand(0, 1);
    addViewer();
    addRun();
    addCheck();
    addSweep();
    addCompare();
    addSubcommand(Command::List, "list", "Show the built-in filters, with their variants and parameters")
        .add_flag("--json", line_.json, "Print the list as JSON");
    addSubcommand(Command::Doctor, "doctor", "Show what works on this machine, and how to repair the rest")
        .add_flag("--json", line_.json, "Print the checks as JSON");
  }

  CommandLine parse(int argc, const char* const* argv) {
    // What follows "--" is the program's own.
    const std::span words(argv, argc);
    if (argc > 1 && words[1] == std::string_view("run")) {
      const auto end = std::ranges::find(words, std::string_view("--"));
      if (end != words.end()) line_.program.job.request.arguments.assign(end + 1, words.end());
      argc = static_cast<int>(end - words.begin());
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return {Command::PrintedHelp};
    } catch (const CLI::ParseError& error) {
      throw Error(fmt::format("{}. See 'seamscope --help'.", error.what()));
    }
    takeSubjects();
    if (line_.explained && (line_.command == Command::SweepBlocks || !reference_.empty()))
      throw Error("--explain is for one run of a kernel or a program, with check, run or the viewer.");
    if (line_.countsMemory && !reference_.empty())
      throw Error("--memory is for a kernel or a program. Comparing two files runs none.");
    if (line_.blocks.empty() && line_.presentation.animation.empty()) line_.blocks = defaultSweepBlocks();
    checkPresentationOptions(app_, line_);
    if (line_.isAboutProgram()) {
      readProgramOptions(line_, job_, reference_, again_);
    } else {
      checkComparison();
      readJob();
    }
    checkDestinations(line_);
    return line_;
  }

 private:
  CLI::App& addSubcommand(Command command, const std::string& name, const std::string& help) {
    return *app_.add_subcommand(name, help)->callback([this, command] { line_.command = command; });
  }

  void addJobOptions(CLI::App& app, bool isSweep) {
    job_.addTo(app, !isSweep);
    addText(app, "--raw", "WxHxC:TYPE[:PITCH]",
            "The layout of a file that has no header, as in 640x480x3:u8; the pitch is in bytes",
            [this](const auto& text) { line_.raw = parseRawFormat(text); });
    addAxesOption(app, line_.axes);
    app.add_flag("--json", line_.json, "Print the result as JSON");
    addPath(app, "--report", "Save the verdict, pictures and findings as one HTML page", line_.report);
    app.add_option("--caption", line_.caption, "A line of your own text, for a report or a slide")
        ->type_name("TEXT");
    if (isSweep) return;
    addPath(app, "--output", "Save the result as an image", line_.output);
    addPath(app, "--heatmap", "Save the heatmap of its errors", line_.heatmap);
  }

  void addAgainOption(CLI::App& app) {
    addPath(app, "--again", "A second output of the same program, to tell a race from a fixed seam", again_);
  }

  /// The image of `check` or `sweep`, and perhaps the kernel to run on it, in either order.
  void addSubjects(CLI::App& app, const std::string& imageHelp) {
    const auto take = [this](const std::string& file) {
      if (file.empty()) throw Error("IMAGE is an empty file name.");
      subjects_.emplace_back(file);
    };
    addText(app, "IMAGE", "FILE", imageHelp, take)->required();
    addText(app, "KERNEL", "FILE", "A .cu or .py file, or a .toml recipe, to run on it", take);
  }

  /// It waits for the options, so that a second kernel among them is refused.
  void takeSubjects() {
    if (subjects_.empty()) return;
    std::vector<std::filesystem::path> images;
    for (const std::filesystem::path& file : subjects_) {
      if (isKernelSource(file) || isRecipeFile(file)) {
        job_.takeKernelFile(file);
      } else {
        images.push_back(file);
      }
    }
    const std::string command = app_.get_subcommands().front()->get_name();
    if (images.empty()) {
      throw Error(fmt::format("{0} needs an image to run '{1}' on, as in 'seamscope {0} photo.png {1}'.",
                              command, subjects_.front().string()));
    }
    if (images.size() > 1) {
      throw Error(
          fmt::format("{} takes one image, and '{}' is not a .cu, .py or .toml file. Two images go with "
                      "'seamscope compare'.",
                      command, images.back().string()));
    }
    line_.image = images.front();
  }

  void addViewer() {
    const auto take = [this](const std::string& file) {
      if (file.empty()) throw Error("IMAGE is an empty file name.");
      if (line_.presentation.tour.empty() && isTourFile(file)) {
        line_.presentation.tour = file;
      } else if (isKernelSource(file) || isRecipeFile(file)) {
        job_.takeKernelFile(file);
      } else {
        (line_.image.empty() ? line_.image : reference_) = file;
      }
    };
    addText(app_, "IMAGE", "FILE", "The image, tour or capture to open (default: a sample picture)", take);
    addText(app_, "KERNEL", "FILE",
            "A .cu or .py file or a .toml recipe to run on it, or a reference image to compare it with",
            take);
    addJobOptions(app_, false);
    addAgainOption(app_);
    addPath(app_, "--screenshot", "Save a picture of the window once the job has finished, and exit",
            line_.screenshot);
    addPresentationOptions(app_, line_);
    addCaptureOptions(app_, line_);
    addExplainOption(app_, line_);
    addMemoryOption(app_, line_);
  }

  void addRun() {
    CLI::App& run = addSubcommand(Command::Run, "run",
                                  "Build and run a whole CUDA program, and check every launch and copy");
    addRunOptions(run, line_);
    addAxesOption(run, line_.axes);
    addCaptureOptions(run, line_);
    addExplainOption(run, line_);
    addMemoryOption(run, line_);
    run.add_flag("--json", line_.json,
                 "Print the result as JSON, and the program's own output on standard error");
    addPath(run, "--report", "Save the findings, events and pictures as one HTML page", line_.report);
    run.add_option("--caption", line_.caption, "A line of your own text, for the report")->type_name("TEXT");
    addPath(run, "--output", "Save the last download as an image", line_.output);
    addPath(run, "--heatmap", "Save the heatmap of its errors against --reference", line_.heatmap);
    addPath(run, "--screenshot", "With --view, save a picture of the window, and exit", line_.screenshot);
  }

  void addCheck() {
    CLI::App& check = addSubcommand(Command::Check, "check",
                                    "Run a filter or your own kernel, and name what is wrong with it");
    addSubjects(check, "The image to filter, or a .seam capture to judge");
    addJobOptions(check, false);
    addCaptureOptions(check, line_);
    addExplainOption(check, line_);
    addMemoryOption(check, line_);
    check.excludes(app_.get_option("--screenshot"));
  }

  void addSweep() {
    CLI::App& sweep = addSubcommand(Command::SweepBlocks, "sweep",
                                    "Check and time a kernel with each of several block sizes");
    addSubjects(sweep, "The image to filter");
    addJobOptions(sweep, true);
    addMemoryOption(sweep, line_);
    addText(sweep, "--blocks", "LIST",
            "Block sizes, such as 8x8,32x4, or 'all' for every power of two (default: eight usual ones)",
            [this](const auto& text) {
              line_.blocks = parseBlocks(text);
              append(line_.notes, notesOnBlocks(text));
            });
    addPath(sweep, "--sheet", "Save a labelled picture of every block size's heatmap", line_.sheet);
    sweep.add_flag("--csv", line_.csv, "Print the result as CSV")->excludes("--json");

    // Before the subcommand these would be taken for the viewer's, and passed over in silence.
    for (const std::string name : {"--block", "--output", "--heatmap", "--screenshot"}) {
      sweep.excludes(app_.get_option(name));
      addText(sweep, name, "", "", [name](const auto& /*text*/) {
        throw Error(fmt::format("sweep has no {}; it takes --blocks and --sheet.", name));
      })->group("");
    }
  }

  void addCompare() {
    CLI::App& compare = addSubcommand(Command::Compare, "compare",
                                      "Compare any program's output with a reference, and name the cause");
    addPath(compare, "OUTPUT", "The image or capture to judge", line_.image)->required();
    addPath(compare, "REFERENCE", "What that image should be, or another capture", reference_)->required();
    addAgainOption(compare);
    addJobOptions(compare, false);
    compare.excludes(app_.get_option("--screenshot"));
    compare.get_option("--block")->description(
        "The block size that made the output (default: found from the errors)");
    compare.get_option("--gray")->description("Convert the images to one channel");
    compare.get_option("--as")->description(
        "Convert the images to u8, u16, i32 or f32; values are kept, not rescaled");

    // These stay in the parser, so that one that is typed can be refused with the reason.
    for (CLI::Option* option : compare.get_options()) {
      if (isAboutRunning(*option) || typedName(*option) == "--device") option->group("");
    }
  }

  void checkComparison() const {
    const ProgramLine& program = line_.program;
    if (program.buffer.event || !program.buffer.name.empty() || !program.ignored.empty() ||
        program.listsEvents)
      throw Error(
          "--event, --events, --buffer and --ignore are for 'seamscope run', and for a .seam capture.");
    if (isCaptureFile(reference_)) throw Error("A capture can be compared only with another capture.");
    if (reference_.empty()) {
      if (again_.empty()) return;
      throw Error("--again is for comparing an OUTPUT with a REFERENCE; --runs repeats a kernel.");
    }
    if (line_.command == Command::Check || line_.command == Command::SweepBlocks)
      throw Error("Two images go with 'seamscope compare', or with the viewer.");
    for (const CLI::App* app : {&app_, static_cast<const CLI::App*>(app_.get_subcommand("compare"))}) {
      for (const CLI::Option* option : app->parse_order()) {
        if (isAboutRunning(*option))
          throw Error(
              fmt::format("Comparing two images runs no kernel, so it takes no {}.", typedName(*option)));
      }
    }
  }

  /// This reads every file but the image, so that all are known as inputs before any output is checked.
  void readJob() {
    const bool isSweep = line_.command == Command::SweepBlocks;
    if ((isSweep || line_.command == Command::Check) && !job_.namesWorkload()) {
      throw Error(
          fmt::format("{} needs --filter NAME, --kernel FILE.cu or --recipe FILE.toml; 'seamscope list' "
                      "shows the filters.",
                      isSweep ? "sweep" : "check"));
    }
    line_.job = job_.job(isSweep ? defaultSweepRuns : 1);
    line_.recipeFile = job_.recipeFile();
    markAsInput(fileHolding(line_.image));
    append(line_.notes, loadRecipeImages(line_.job, line_.axes));
    if (reference_.empty()) return;

    if (line_.command == Command::Compare && line_.job.device.starts_with("cuda"))
      throw Error("Comparing two images runs no kernel, so it takes no GPU as its --device.");
    const ImageFile reference = load(reference_);
    line_.job.workload = ComparedFiles(reference, again_.empty() ? ImageFile() : load(again_));
  }

  ImageFile load(const std::filesystem::path& path) {
    const LoadedImage loaded = loadImage(path, line_.raw, line_.axes);
    append(line_.notes, loaded.notesNaming(path));
    return {path, loaded.image};
  }

  CLI::App app_{
      "Shows where a CUDA image filter differs from the CPU, and why. With no subcommand, it opens the "
      "viewer.",
      "seamscope"};
  CommandLine line_;
  JobOptions job_;
  std::vector<std::filesystem::path> subjects_;
  std::filesystem::path reference_;
  std::filesystem::path again_;
};

}  // namespace

bool CommandLine::isAboutProgram() const {
  return command == Command::Run || isCaptureFile(image);
}

CommandLine parseCommandLine(int argc, const char* const* argv) {
  return Parser().parse(argc, argv);
}

}  // namespace seamscope
