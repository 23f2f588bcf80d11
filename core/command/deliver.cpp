#include "core/command/deliver.hpp"

#include <iostream>

#include "core/compare/heatmap.hpp"
#include "core/files/save_image.hpp"

namespace seamscope {

void savePictures(const CommandLine& line, Outcome& outcome) {
  const auto save = [&](const std::filesystem::path& path, const Image& image) {
    for (std::string& note : saveImage(path, image)) outcome.notes.push_back(std::move(note));
  };
  const Evidence& evidence = outcome.evidence;
  if (!line.output.empty()) save(line.output, evidence.comparison.output);
  if (!line.heatmap.empty())
    save(line.heatmap, drawHeatmap(evidence.comparison, evidence.difference.largest));
}

void printResult(std::string_view text) {
  if (!(std::cout << text << std::flush)) throw Error("The result could not be written to standard output.");
}

void printMessage(std::string_view sentence) {
  std::cerr << "seamscope: " << sentence << '\n';
}

}  // namespace seamscope
