#include "gui/model/tour/tour_saving.hpp"

#include <fmt/format.h>
#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include "core/array/convert.hpp"
#include "core/files/load_image.hpp"
#include "core/files/save_file.hpp"
#include "core/files/save_image.hpp"
#include "core/options/recipe_file.hpp"
#include "core/support/error.hpp"
#include "core/support/input_files.hpp"
#include "core/support/text.hpp"
#include "core/support/text_file.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "gui/model/tour/tour_text.hpp"

namespace seamscope {
namespace {

namespace fs = std::filesystem;

bool isWithin(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool sameContents(const fs::path& first, const fs::path& second) {
  QFile one(first);
  QFile other(second);
  if (!one.open(QFile::ReadOnly) || !other.open(QFile::ReadOnly) || one.size() != other.size()) return false;
  constexpr qint64 chunk = 1 << 20;
  while (!one.atEnd()) {
    if (one.read(chunk) != other.read(chunk)) return false;
  }
  return true;
}

/// The folder of copies beside a tour. Nothing in it is ever replaced.
class Copies {
 public:
  explicit Copies(const fs::path& tour)
      : folder_(weakly_canonical(absolute(tour).parent_path() / (tour.stem().string() + "-files"))) {}

  /// Copies files and makes folders, which keep their places among each other, and points the paths at them.
  void keep(const std::vector<fs::path*>& paths) const {
    for (fs::path* path : paths) *path = weakly_canonical(absolute(*path));
    fs::path root = paths.front()->parent_path();
    while (!std::ranges::all_of(paths, [&](const fs::path* path) { return isWithin(*path, root); }))
      root = root.parent_path();
    if (isWithin(root, folder_)) return;
    fs::path home = folder_;
    const auto copyOf = [&](const fs::path& path) { return home / path.lexically_relative(root); };
    const auto clashes = [&](const fs::path* path) {
      return !is_directory(*path) && exists(copyOf(*path)) && !sameContents(*path, copyOf(*path));
    };
    for (int number = 2; std::ranges::any_of(paths, clashes); ++number)
      home = folder_ / std::to_string(number);
    for (fs::path* path : paths) {
      const fs::path copy = copyOf(*path).lexically_normal();
      std::error_code failure;
      create_directories(is_directory(*path) ? copy : copy.parent_path(), failure);
      if (!failure && !is_directory(*path)) copy_file(*path, copy, fs::copy_options::skip_existing, failure);
      if (failure)
        throw Error(
            fmt::format(R"(Cannot copy "{}" beside the tour: {}.)", path->string(), failure.message()));
      *path = copy;
    }
  }

  void keep(QString& path) const {
    fs::path file = fileHolding(path.toStdString());
    const QString array = path.mid(QString::fromStdString(file).size());  // as in "data.npz:name"
    keep({&file});
    path = QString::fromStdString(file) + array;
  }

 private:
  fs::path folder_;
};

/// A pasted or generated image becomes a file.
void giveFile(SceneImage& image, const Copies& copies) {
  const Image& pixels = image.open.image;
  if (!image.files.empty() || pixels.empty()) return;
  const Image described = documentOf({{}, image.pattern, image.size}).image;
  if (described.layout() == pixels.layout() && sameValues(described, pixels)) return;
  const QTemporaryDir scratch;
  QString path = scratch.filePath(QString::fromStdString("image." + losslessExtension(pixels.layout())));
  saveImage(path.toStdString(), pixels);
  copies.keep(path);
  image = {{{path}}};
}

void keepKernel(TourScene& scene, const std::vector<std::string>& kernelFiles, const Copies& copies) {
  Recipe& recipe = *recipeIn(scene.job);
  std::vector<fs::path> headers(kernelFiles.begin(), kernelFiles.end());
  std::erase_if(recipe.includeFolders, [](const fs::path& folder) { return !is_directory(folder); });
  std::vector<fs::path*> sources{&recipe.source};
  if (!scene.fixedKernel.empty()) sources.push_back(&scene.fixedKernel);
  for (std::vector<fs::path>* list : {&headers, &recipe.includeFolders}) {
    for (fs::path& path : *list) sources.push_back(&path);
  }
  copies.keep(sources);
  if (!recipe.expectation.file.path.empty()) copies.keep({&recipe.expectation.file.path});
  for (auto& named : recipe.buffers) {
    if (!named.second.file.path.empty()) copies.keep({&named.second.file.path});
  }
}

/// A program that has only just run has no file yet.
void giveFile(SceneProgram& program, const Copies& copies) {
  if (!program.capture.empty()) return;
  const QTemporaryDir scratch;
  const Recording& recording = program.outcome->recording;
  const fs::path name = fs::path(recording.capture.request.name()).stem().concat(".seam");
  program.capture = scratch.path().toStdString() / name;
  recording.store->save(recording.capture, program.capture);
  copies.keep({&program.capture});
}

Tour saveWith(const fs::path& path, const std::string& before, const TourScene& scene) {
  return saveTourText(path, before + '\n' + sceneText(scene, path.parent_path())).tour;
}

constexpr const char* firstLine = "version = 1\n";

}  // namespace

TourScene withFilesBeside(const fs::path& tour, TourScene scene,
                          const std::vector<std::string>& kernelFiles) {
  const Copies copies(tour);
  if (scene.program) {
    giveFile(*scene.program, copies);
    copies.keep({&scene.program->capture});
    return scene;
  }
  giveFile(scene.image, copies);
  for (FileSource& file : scene.image.files) copies.keep(file.path);
  if (recipeIn(scene.job) != nullptr) keepKernel(scene, kernelFiles, copies);
  return scene;
}

SavedTour saveTourText(const fs::path& path, const std::string& text) {
  SavedTour saved{text};
  try {
    saved.tour = parseTour(text, absolute(path));
  } catch (const Error&) {  // any mistake but the version is found again
    saved.text = withVersion(text, tourVersion, path);
    saved.tour = parseTour(saved.text, absolute(path));
  }
  allowReplacing(path);  // parsing marked it as an input
  saveBytes(path, saved.text);
  markAsInput(path);
  return saved;
}

Tour addToTour(const fs::path& path, TourScene scene, const std::vector<std::string>& kernelFiles) {
  // Appending loses nothing, and a file that is not a tour is refused below.
  allowReplacing(path);
  checkWritable(path);
  markAsInput(path);
  std::string before = exists(path) ? readTextFile(path) : "";
  if (!before.empty()) parseTour(before, path);
  if (before.empty()) before = firstLine;
  if (!before.ends_with('\n')) before += '\n';
  return saveWith(path, before, withFilesBeside(path, std::move(scene), kernelFiles));
}

void saveWorkingState(const fs::path& path, TourScene scene) {
  checkWritable(path);
  scene.program ? giveFile(*scene.program, Copies(path)) : giveFile(scene.image, Copies(path));
  saveWith(path, firstLine, scene);
}

void saveNewTour(const fs::path& path) {
  checkWritable(path);
  saveWith(path, firstLine, {.title = validUtf8(path.stem().string()), .textOnly = true});
}

}  // namespace seamscope
