#include <fmt/format.h>

#include "core/diagnosis/detectors.hpp"

#include "core/diagnosis/patterns/undo.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

using patterns::Scene;

/// No cause of its own, but the commonest slip in reading back a framebuffer.
std::optional<std::string> mirroring(const Scene& scene) {
  for (const auto& [name, flips] :
       {std::pair("upside down", Pixel{0, 1}), std::pair("mirrored left to right", Pixel{1, 0}),
        std::pair("turned by half a turn", Pixel{1, 1})}) {
    const auto flipped = [&, flip = flips](int x, int y, int channel) {
      return scene.reference.at(flip.x != 0 ? scene.width - 1 - x : x, flip.y != 0 ? scene.height - 1 - y : y,
                                channel);
    };
    if (undo(scene, flipped).succeeds()) return fmt::format("It is the reference {}.", name);
  }
  return std::nullopt;
}

std::optional<std::string> onlyChannel(const Scene& scene) {
  std::vector<std::string> names;
  for (int channel = 0; channel < scene.channels; ++channel) {
    const auto differs = [&](Pixel pixel) {
      return errorAt(scene.evidence.comparison, pixel, channel).kind >= ErrorKind::Wrong;
    };
    if (std::ranges::any_of(scene.wrong, differs))
      names.emplace_back(std::array{"red", "green", "blue", "alpha"}[channel]);
  }
  if (scene.channels == 1 || names.size() != 1 || scene.wrong.size() < 8) return std::nullopt;
  return fmt::format("Only {} is wrong.", names.front());
}

std::string nextStep(const Evidence& evidence, bool moves) {
  if (moves) return "Look for a race, or for memory that is read before anything wrote it.";
  if (evidence.otherBlock || !evidence.again.empty())
    return "Compare the arithmetic with the reference's: the weights, the radius, the order of steps and the "
           "rounding.";
  if (evidence.foreign)
    return "Run the program again, and give that output with --again: errors that move are a race. Errors "
           "that move "
           "with the block size point at a halo.";
  return "Change the block size and run again. A pattern that follows the blocks points at a halo or a race; "
         "one that "
         "moves between shaken runs is a race.";
}

}  // namespace

std::optional<Finding> detectUnexplained(const Evidence& evidence) {
  const Difference& difference = evidence.difference;
  if (evidence.launchFailure || evidence.disagreement ||
      difference.wrong.count + difference.nonFinite.count == 0)
    return std::nullopt;
  std::vector<std::string> sentences;
  if (difference.wrong.count > 0) {
    const double tolerance = evidence.comparison.reference.tolerance;
    sentences.push_back(
        fmt::format("The result differs from the reference{} in {}; the worst is at x={}, y={}.",
                    tolerance > 0 ? " by more than " + brief(tolerance) : "",
                    counted(difference.wrong.count, "pixel"), difference.worstX, difference.worstY));
  }
  if (difference.nonFinite.count > 0) {
    sentences.push_back(fmt::format("In {}, only one of result and reference is finite.",
                                    counted(difference.nonFinite.count, "pixel")));
  }
  const Scene scene(evidence);
  const std::optional<std::string> mirrored = mirroring(scene);
  if (mirrored) sentences.push_back(*mirrored);
  if (const auto channel = onlyChannel(scene)) sentences.push_back(*channel);
  bool moves = false;
  if (evidence.again.layout() == evidence.comparison.output.layout()) {
    Comparison runs = evidence.comparison;
    runs.reference.image = evidence.again;
    moves = Scene(evidence, runs).wrongCount > 0;
    sentences.emplace_back(moves ? "The errors change from run to run."
                                 : "A second run has the same errors.");
  }
  Finding finding{
      "unexplained", false, fmt::to_string(fmt::join(sentences, " ")),
      mirrored
          ? "Count rows and columns from the same corner on both sides. OpenGL's row 0 is the bottom one."
          : nextStep(evidence, moves)};
  finding.example = difference.placeOfDefect();
  return finding;
}

}  // namespace seamscope
