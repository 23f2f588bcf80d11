#pragma once

#include <filesystem>

#include "core/check/job.hpp"
#include "core/files/raw.hpp"
#include "core/program/run_program.hpp"
#include "core/replay/program_outcome.hpp"

namespace seamscope {

enum ExitStatus { NoDefect = 0, DefectFound = 1, CouldNotRun = 2 };

enum class Command { View, Check, List, Doctor, PrintedHelp, SweepBlocks, Compare, Run };

inline constexpr int mostScenes = 500;

/// What the viewer is to present or export.
struct PresentationRequest {
  /// Empty for the built-in one.
  std::filesystem::path tour;
  /// From 1.
  std::optional<int> scene;
  bool present = false;
  /// 0 for none.
  double autoplaySeconds = 0;
  std::filesystem::path slides;
  std::filesystem::path animation;
  /// Whether the line has an image or a job, which is then what is shown.
  bool ownJob = false;
};

/// What is asked of a whole program, or of its capture.
struct ProgramLine {
  /// For `run`.
  ProgramJob job;
  std::filesystem::path save;
  bool view = false;

  std::vector<IgnoreRule> ignored;
  BufferRequest buffer;
  std::filesystem::path reference;
  bool listsEvents = false;
  /// Whether `check` is to run the chosen event again, and not only to look at it.
  bool replays = false;
  /// The second capture of a comparison.
  std::filesystem::path otherRun;
};

/// What the user typed. The command and the viewer parse the same line.
struct CommandLine {
  Command command = Command::View;
  /// Empty for the sample picture. In a comparison of files, it is the output to judge.
  std::filesystem::path image;
  /// Checked and complete, but for its image.
  Job job;
  std::filesystem::path output;
  std::filesystem::path heatmap;
  std::filesystem::path screenshot;
  bool json = false;
  /// The x, y and z of --explain.
  std::optional<std::array<int, 3>> explained;
  bool countsMemory = false;

  // For a sweep; the blocks for an animation too.
  std::vector<BlockSize> blocks;
  std::filesystem::path sheet;
  bool csv = false;

  /// Where the job's recipe came from, if from a file.
  std::filesystem::path recipeFile;

  /// For each file that is in no known format.
  std::optional<RawFormat> raw;
  /// For each array of three axes, and each TIFF.
  std::optional<Axes> axes;
  /// On the options, and from reading the files other than the image.
  std::vector<std::string> notes;
  std::filesystem::path report;
  std::string caption;
  PresentationRequest presentation;
  ProgramLine program;

  /// Whether it runs a whole program, or `image` is a capture of one.
  bool isAboutProgram() const;
};

/// Prints --help and --version itself. Throws an Error for anything that is wrong before any work is done.
CommandLine parseCommandLine(int argc, const char* const* argv);

}  // namespace seamscope
