#include "core/command/comparison_options.hpp"

#include "core/support/tokens.hpp"

namespace seamscope {
namespace {

/// CLI11 gives a hidden option no name.
std::string typedName(const CLI::Option& option) {
  return (option.get_lnames().empty() ? "-" : "--") + option.get_single_name();
}

bool isAboutRunning(const CLI::Option& option) {
  return !option.get_positional() &&
         !isOneOf(typedName(option),
                  {"--help", "--version", "--block", "--again", "--raw", "--tolerance", "--roi",
                   "--ignore-border", "--gray", "--as", "--heatmap", "--json", "--screenshot", "--device"});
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

void refuseRunOptions(const CLI::App& app) {
  for (const CLI::Option* option : app.parse_order()) {
    if (isAboutRunning(*option))
      throw Error(fmt::format("Comparing two images runs no kernel, so it takes no {}.", typedName(*option)));
  }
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
