#include "core/command/command_line.hpp"

#include <fmt/core.h>

#include "core/command/comparison_options.hpp"
#include "core/command/destinations.hpp"
#include "core/command/kernel_options.hpp"
#include "core/command/recipe_file.hpp"
#include "core/filters/filter.hpp"
#include "core/job/job_text.hpp"
#include "core/support/error.hpp"
#include "core/sweep/sweep.hpp"

namespace seamscope {
namespace {

/// Options that can only be read once the filter and the subcommand are known.
struct FilterChoice {
  std::string filter;
  std::string variant;
  std::vector<std::string> settings;
  std::optional<int> runs;
  KernelOptions kernel;
  ComparedFiles compared;
};

void addJobOptions(CLI::App& app, CommandLine& line, FilterChoice& choice) {
  Job& job = line.job;
  app.add_option("--filter", choice.filter, "A built-in filter, or FILTER/VARIANT; see 'seamscope list'")
      ->type_name("NAME");
  app.add_option("--variant", choice.variant, "Which of the filter's kernels to run (default: plain)")
      ->type_name("NAME");
  app.add_option("--set", choice.settings, "A filter's parameter; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);

  addText(app, "--device", "NAME", "auto, cuda, cuda:N or emulator; auto takes the GPU when there is one",
          [&](const auto& text) { job.device = parseDevice(text); });
  addText(app, "--raw", "WxHxC:TYPE[:PITCH]",
          "Read a file that has no header, as in 640x480x3:u8; the pitch is in bytes",
          [&](const auto& text) { line.raw = parseRawFormat(text); });
  app.add_flag("--gray", job.conversion.gray, "Convert the input to one channel");
  addText(app, "--as", "TYPE", "Convert the input to u8, u16, i32 or f32; values are kept, not rescaled",
          [&](const auto& text) { job.conversion.type = parsePixelType(text); });
  addText(app, "--noise", "PERCENT",
          "Add Gaussian noise to the input; its deviation, in percent of full scale",
          [&](const auto& text) { job.conversion.noise = parseNoise(text); });
  addText(app, "--roi", "X,Y,W,H", "Judge only this rectangle",
          [&](const auto& text) { job.scope.roi = parseRegion(text); });
  addText(app, "--ignore-border", "N", "Judge no pixel within N of the image's edge",
          [&](const auto& text) { job.scope.ignoredBorder = parseBorder(text); });
  addText(app, "--runs", "N", "Run N times, and count the pixels that change (default: 1; in a sweep, 3)",
          [&](const auto& text) { choice.runs = parseRuns(text); });
  addText(app, "--tolerance", "X", "The largest difference that counts as rounding",
          [&](const auto& text) { job.tolerance = parseTolerance(text); });
  CLI::Option* shake = app.add_flag_callback(
      "--shake", [&] { job.shake = true; },
      "Disturb the order of blocks (default, except for correct built-in variants)");
  app.add_flag_callback(
         "--no-shake", [&] { job.shake = false; }, "Leave the order of blocks alone")
      ->excludes(shake);
  CLI::Option* trace = app.add_flag_callback(
      "--trace", [&] { job.trace = true; },
      "Watch every access on the emulator for races and stray accesses (default, except for correct built-in "
      "variants)");
  app.add_flag_callback(
         "--no-trace", [&] { job.trace = false; }, "Judge by the picture alone")
      ->excludes(trace);
  addText(app, "--seed", "N", "Replay an emulator's order",
          [&](const auto& text) { job.seed = parseSeed(text); });
  app.add_flag("--json", line.json, "Print the result as JSON");
  choice.kernel.addTo(app);
}

/// Those that a sweep has no use for.
void addSingleJobOptions(CLI::App& app, CommandLine& line) {
  addText(app, "--block", "WxH", "Threads a block (default: 16x16, or what your kernel's file suggests)",
          [&](const auto& text) { line.job.block = parseBlock(text); });
  addPath(app, "--output", "Save the result", line.output);
  addPath(app, "--heatmap", "Save the heatmap", line.heatmap);
}

void addSweepOptions(CLI::App& sweep, CommandLine& line) {
  line.blocks = defaultSweepBlocks();
  addText(sweep, "--blocks", "LIST",
          "Block sizes, such as 8x8,32x4, or 'all' for every power of two (default: eight usual ones)",
          [&](const auto& text) { line.blocks = parseBlocks(text); });
  addPath(sweep, "--sheet", "Save a labelled picture of every block size's heatmap", line.sheet);
  sweep.add_flag("--csv", line.csv, "Print the result as CSV")->excludes("--json");
}

/// Before the subcommand they would be taken for the viewer's, and passed over in silence.
void refuseInSweep(CLI::App& app, CLI::App& sweep) {
  for (const std::string name : {"--block", "--output", "--heatmap", "--screenshot"}) {
    sweep.excludes(app.get_option(name));
    addText(sweep, name, "", "", [name](const auto& /*text*/) {
      throw Error(fmt::format("sweep has no {}; it takes --blocks and --sheet.", name));
    })->group("");
  }
}

void takeFile(const std::string& file, CommandLine& line, FilterChoice& choice) {
  if (file.empty()) throw Error("IMAGE is an empty file name.");
  if (isKernelSource(file) || isRecipeFile(file)) return choice.kernel.take(file);
  (line.image.empty() ? line.image : choice.compared.reference) = file;
}

CLI::App* addCompare(CLI::App& app, CommandLine& line, FilterChoice& choice) {
  CLI::App* compare =
      app.add_subcommand("compare", "Hold any program's output against a reference, and name the cause");
  addPath(*compare, "OUTPUT", "The image to judge", line.image)->required();
  addPath(*compare, "REFERENCE", "What it should be", choice.compared.reference)->required();
  addSingleJobOptions(*compare, line);
  addAgainOption(*compare, choice.compared);
  addJobOptions(*compare, line, choice);
  compare->get_option("--block")->description(
      "The block that made the output (default: found from the errors)");
  compare->get_option("--gray")->description("Convert the images to one channel");
  compare->get_option("--as")->description(
      "Convert the images to u8, u16, i32 or f32; values are kept, not rescaled");
  hideRunOptions(*compare);
  return compare;
}

/// With a recipe, this is only what the viewer's filter list starts on.
void chooseFilter(Job& job, FilterChoice choice) {
  if (job.recipe && !(choice.filter + choice.variant).empty())
    throw Error("Run a built-in --filter or your own kernel, not both; --against FILTER compares the two.");
  if (job.recipe) choice.settings.clear();
  if (choice.filter.empty()) {  // the viewer opens on stripes
    choice.filter = "gradient";
    if (choice.variant.empty()) choice.variant = "in-place";
  }
  if (const std::size_t slash = choice.filter.find('/'); slash != std::string::npos) {
    if (!choice.variant.empty())
      throw Error("Name the variant after the filter's slash or with --variant, not both.");
    choice.variant = choice.filter.substr(slash + 1);
    choice.filter.resize(slash);
  }
  const Filter& filter = findFilter(choice.filter);
  const Variant& variant = choice.variant.empty() ? filter.defaultVariant() : filter.variant(choice.variant);
  job.filter = filter.name;
  job.variant = variant.name;
  job.parameters = filter.complete(variant, parseSettings(filter.name, choice.settings));
}

}  // namespace

CommandLine parseCommandLine(int argc, const char* const* argv) {
  CommandLine line;
  FilterChoice choice;
  CLI::App app(
      "Shows where a CUDA image filter differs from the CPU. Without a subcommand, opens the viewer.",
      "seamscope");
  app.footer("Exit status: 0 no defect, 1 a defect (check, sweep and compare), 2 could not run.");
  app.set_version_flag("--version", "seamscope " SEAMSCOPE_VERSION);
  app.require_subcommand(0, 1);
  const auto take = [&](const std::string& file) { takeFile(file, line, choice); };
  addText(app, "IMAGE", "FILE", "The image to open (default: a sample picture)", take);
  addText(app, "KERNEL", "FILE",
          "A .cu file or a .toml recipe to run on it, or a reference image to hold it against", take);
  addJobOptions(app, line, choice);
  addSingleJobOptions(app, line);
  addAgainOption(app, choice.compared);
  CLI::Option* screenshot =
      addPath(app, "--screenshot", "Save the window once the job has finished, and exit", line.screenshot);

  CLI::App* check = app.add_subcommand("check", "Run a filter, and hold its result against the CPU's");
  addPath(*check, "IMAGE", "The image to filter", line.image)->required();
  addJobOptions(*check, line, choice);
  addSingleJobOptions(*check, line);
  check->excludes(screenshot);
  CLI::App* sweep = app.add_subcommand("sweep", "Check and time a filter with each of several block sizes");
  addPath(*sweep, "IMAGE", "The image to filter", line.image)->required();
  addJobOptions(*sweep, line, choice);
  addSweepOptions(*sweep, line);
  refuseInSweep(app, *sweep);
  CLI::App* compare = addCompare(app, line, choice);
  compare->excludes(screenshot);
  CLI::App* list = app.add_subcommand("list", "Show the filters, their variants and parameters");
  list->add_flag("--json", line.json, "Print the list as JSON");
  CLI::App* doctor = app.add_subcommand("doctor", "Show what works here, and what to do about the rest");
  doctor->add_flag("--json", line.json, "Print the checks as JSON");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {Command::PrintedHelp};
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}. See 'seamscope --help'.", error.what()));
  }
  if (*list) line.command = Command::List;
  if (*doctor) line.command = Command::Doctor;
  if (*check) line.command = Command::Check;
  if (*sweep) line.command = Command::Sweep;
  if (*compare) line.command = Command::Compare;

  const bool comparing = !choice.compared.reference.empty();
  checkComparison(line, choice.compared, app, *compare);
  const bool blockGiven = app.count("--block") + check->count("--block") + compare->count("--block") > 0;

  if ((*check || *sweep) && choice.filter.empty() && !choice.kernel.namesKernel()) {
    throw Error(fmt::format(
        "{} needs --filter NAME, --kernel FILE.cu or --recipe FILE.toml; 'seamscope list' shows the filters.",
        *check ? "check" : "sweep"));
  }
  choice.kernel.apply(line.job, choice.settings, blockGiven);
  line.recipeFile = choice.kernel.recipeFile();
  line.job.runs = choice.runs.value_or(*sweep ? defaultSweepRuns : 1);
  chooseFilter(line.job, choice);
  checkDestinations(line, choice.compared);
  if (comparing) loadCounterparts(choice.compared, blockGiven, line);
  if (line.job.recipe) loadRecipeImages(*line.job.recipe);
  return line;
}

}  // namespace seamscope
