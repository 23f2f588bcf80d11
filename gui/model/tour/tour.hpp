#pragma once

#include <QRectF>
#include <QSize>
#include <set>
#include "core/check/passes.hpp"
#include "core/replay/program_outcome.hpp"
#include "core/sample/patterns.hpp"
#include "gui/model/document.hpp"
#include "gui/model/look.hpp"

namespace seamscope {

// A tour, and a working state, which is a tour of one scene. docs/tours.md has the format.

/// The newest. A file stays at version 1 for as long as it has no key that needs more.
inline constexpr int tourVersion = 2;
/// The limit is for pictures side by side. A chart of times has room for any number.
inline constexpr std::size_t mostPicturesInScene = 24;

/// A scene's input. With neither files nor a pattern, it is the sample image.
struct SceneImage {
  FileSources files;
  std::optional<Pattern> pattern;
  /// The size of the pattern, or of the middle part of the sample.
  QSize size;
  /// The image itself, once it has been read.
  Document open;
};

/// A whole program, or a saved capture of one, and the event of it that a scene shows.
struct SceneProgram {
  ProgramRequest request;
  /// Where the program runs.
  std::filesystem::path folder;
  /// If this is set, nothing is built or run.
  std::filesystem::path capture;
  std::vector<IgnoreRule> ignored;
  BufferRequest place;
  /// Unset for the guess.
  std::optional<BufferShape> shape;
  VolumeSlice slice;
  /// Raised when the program is to run again. It is not saved.
  int revision = 0;
  /// The run itself, if it is at hand.
  std::shared_ptr<const ProgramOutcome> outcome;
};

/// What stands before each item of a slide's text.
enum class Marks { Bullets, Numbers, Checks, None };

/// How a scene's outcome is seen.
struct ViewSettings {
  std::vector<View> views{View::Result, View::Heatmap};
  /// Shows a chart of times in place of the views.
  bool times = false;
  Look look;
  /// The part of the result to show, in its pixels.
  std::optional<QRectF> zoom;
  /// The line profile goes through this pixel.
  std::optional<Pixel> pin;
  bool profile = false;
  bool code = false;
  bool risk = false;
  bool loop = false;
  /// Whether the workbench shows its inspector.
  bool inspector = false;
  /// The numbers of the source lines to show. With none, they are the lines that matter to the outcome.
  std::set<int> lines;
  /// The name of the file that has those lines, if it is not the kernel's or the event's own.
  std::string linesOf;
  /// Shows what the pinned pixel read.
  bool history = false;
  /// Shows one warp's accesses in place of the views.
  bool memory = false;
  /// Without it, nothing on the slide says whether or where the code is at fault.
  bool verdict = true;
  /// Whether a program's slide lists its events.
  bool events = true;
};

struct TourScene {
  /// Both may name figures; see captionOf().
  std::string caption;
  std::string emulatedCaption;
  SceneImage image;
  /// jobOf() adds the image, the device, and the pixels of any files that the image is compared with.
  Job job;
  std::optional<Pass> pass;
  /// The job's fixed twin runs in its place.
  bool fixed = false;
  /// The file with the fixed twin of a user's kernel.
  std::filesystem::path fixedKernel;
  /// If either list has items, the job runs once for each.
  std::vector<BlockSize> blocks;
  std::vector<std::string> variants;
  ViewSettings viewSettings;
  /// Why the scene cannot run, if that was found on reading it.
  std::string problem;
  /// The job's outcome, if it has run already. It is kept because a race would come out differently the next
  /// time.
  std::shared_ptr<const Outcome> outcome;
  /// It takes the place of the image and the job.
  std::optional<SceneProgram> program;

  /// Makes it a title slide. This and the text are plain text, with no figures.
  std::optional<std::string> title;
  /// An item to a line. An indented line explains the item above it.
  std::string text;
  Marks marks = Marks::Bullets;
  /// It has only its words, and runs nothing.
  bool textOnly = false;

  bool isSeries() const { return !blocks.empty() || !variants.empty(); }
  bool hasTwin() const;
};

struct Tour {
  /// Empty for the built-in one.
  std::filesystem::path path;
  std::string title;
  std::vector<TourScene> scenes;
};

/// The scene `shown`, with the words of `written`. If it runs the same source file, it has its lines and its
/// fixed twin too.
TourScene withWordsOf(const TourScene& written, TourScene shown);

/// Reads or generates it, unless it is open. Throws Error.
Document documentOf(const SceneImage& image);

/// The scene's job, ready to run but not yet stopped at its pass. It reads the images that a recipe names.
/// Throws Error.
Job jobOf(const TourScene& scene, const Document& document, const std::string& device);

}  // namespace seamscope
