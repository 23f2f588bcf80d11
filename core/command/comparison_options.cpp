#include "core/command/comparison_options.hpp"

#include "core/support/tokens.hpp"

namespace seamscope {
namespace {

bool isAboutRunning(const CLI::Option& option) {
  return !option.get_positional() &&
         !isOneOf(typedName(option),
                  {"--help", "--version", "--block", "--again", "--raw", "--tolerance", "--roi",
                   "--ignore-border", "--gray", "--as", "--heatmap", "--json", "--screenshot", "--device",
                   "--report", "--caption", "--present", "--autoplay", "--slides"});
}

void refuseRunOptions(const CLI::App& app) {
  for (const CLI::Option* option : app.parse_order()) {
    if (isAboutRunning(*option))
      throw Error(fmt::format("Comparing two images runs no kernel, so it takes no {}.", typedName(*option)));
  }
}

}  // namespace

void addAgainOption(CLI::App& app, ComparedFiles& files) {
  addPath(app, "--again", "A second output of the same program, to tell a race from a fixed seam",
          files.again);
}

void hideRunOptions(CLI::App& compare) {
  for (CLI::Option* option : compare.get_options()) {
    if (isAboutRunning(*option) || typedName(*option) == "--device") option->group("");
  }
}

void checkComparison(const CommandLine& line, const ComparedFiles& files, const CLI::App& app,
                     const CLI::App& compare) {
  if (files.reference.empty()) {
    if (files.again.empty()) return;
    throw Error("--again is for comparing an OUTPUT with a REFERENCE; --runs repeats a kernel.");
  }
  if (line.command == Command::Check || line.command == Command::Sweep)
    throw Error("Two images go with 'seamscope compare', or with the viewer.");
  refuseRunOptions(app);
  refuseRunOptions(compare);
  if (line.command == Command::Compare && line.job.device.starts_with("cuda"))
    throw Error("Comparing two images runs no kernel, so it takes no GPU as its --device.");
}

void loadCounterparts(const ComparedFiles& files, bool blockKnown, CommandLine& line) {
  const auto load = [&](const std::filesystem::path& path) {
    if (path.empty()) return ImageFile{};
    const LoadedImage loaded = loadImage(path, line.raw);
    for (const std::string& note : loaded.notes) line.notes.push_back(path.filename().string() + ": " + note);
    return ImageFile{path, loaded.image};
  };
  line.job.counterparts = Counterparts{load(files.reference), load(files.again), blockKnown};
}

}  // namespace seamscope
