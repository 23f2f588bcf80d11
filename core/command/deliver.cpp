#include "core/command/deliver.hpp"

#include <fmt/core.h>

#include <iostream>
#include <set>

#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/report/outcome_heatmap.hpp"
#include "core/support/text.hpp"

namespace seamscope {

void checkDestinations(const CommandLine& line) {
  std::set<std::filesystem::path> taken;
  const auto claim = [&](const std::filesystem::path& path) {
    if (!taken.insert(files::writableTarget(path)).second)
      throw Error(fmt::format("'{}' is named twice, so one picture would replace the other.", path.string()));
  };
  for (const std::filesystem::path& path : {line.output, line.heatmap, line.screenshot, line.sheet}) {
    if (path.empty()) continue;
    checkSavable(path);
    claim(path);
  }
  const auto claimAs = [&](const std::filesystem::path& path,
                           std::initializer_list<std::string_view> extensions) {
    if (path.empty()) return;
    if (!hasExtension(path, extensions)) {
      throw Error(fmt::format("Cannot save \"{}\": the extension must be {}.", path.string(),
                              alternatives({extensions.begin(), extensions.end()})));
    }
    checkWritable(path);
    claim(path);
  };
  claimAs(line.report, {".html", ".htm"});
  claimAs(line.program.save, {".seam"});
  claimAs(line.presentation.slides, {".pdf", ".png"});
  claimAs(line.presentation.animation, {".gif"});
}

void savePictures(const CommandLine& line, Outcome& outcome) {
  const Evidence& evidence = outcome.evidence;
  if (!line.output.empty()) outcome.addNotes(saveImage(line.output, evidence.comparison.output));
  if (!line.heatmap.empty()) outcome.addNotes(saveImage(line.heatmap, heatmapOf(outcome)));
}

void printResult(std::string_view text) {
  if (!(std::cout << validUtf8(text) << std::flush))
    throw Error("The result could not be written to standard output.");
}

void printMessage(std::string_view sentence) {
  std::cerr << "seamscope: " << validUtf8(sentence) << '\n';
}

}  // namespace seamscope
