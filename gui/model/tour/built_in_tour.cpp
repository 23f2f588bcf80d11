#include "gui/model/tour/built_in_tour.hpp"

#include <fmt/format.h>
#include <QDir>
#include <QResource>
#include <QStandardPaths>

#include "core/files/save_file.hpp"
#include "core/options/toml_file.hpp"
#include "core/process/temp_folder.hpp"
#include "core/support/text_file.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "gui/model/tour/tour_saving.hpp"

namespace seamscope {
namespace {

constexpr const char* kernelFolder = "stripes-files";

std::string tourResource(const QString& name) {
  return QResource(":/tours/" + name).uncompressedData().toStdString();
}

std::optional<TempFolder>& temporaryFolder() {
  static std::optional<TempFolder> folder;
  return folder;
}

bool hasCompiler() {
  return !QStandardPaths::findExecutable("g++").isEmpty();
}

/// A file that is there already stays, since the speaker may have edited it.
void writeKernels(const std::filesystem::path& folder) {
  std::error_code reportedBySaving;
  create_directories(folder, reportedBySaving);
  for (const QString& name : QDir(QString(":/tours/") + kernelFolder).entryList()) {
    const std::filesystem::path file = folder / name.toStdString();
    if (!exists(file)) writeScratchFile(file, tourResource(QString("%1/%2").arg(kernelFolder, name)));
  }
}

}  // namespace

Tour builtInTour() {
  if (!hasCompiler()) return parseTour(tourResource("stripes-short.toml"), {});
  std::optional<TempFolder>& temp = temporaryFolder();
  if (!temp || !exists(temp->folder())) temp.emplace();
  writeKernels(temp->folder() / kernelFolder);
  Tour tour = parseTour(tourResource("stripes.toml"), temp->folder() / "stripes.toml");
  tour.path.clear();
  return tour;
}

bool isFileOfBuiltInTour(const std::filesystem::path& path) {
  return temporaryFolder() && path.parent_path() == temporaryFolder()->folder() / kernelFolder;
}

void copyBuiltInTour(const std::filesystem::path& path) {
  checkWritable(path);
  if (!hasCompiler()) return void(saveTourText(path, tourResource("stripes-short.toml")));
  // A folder of its own, so that no file of an earlier tour is replaced, or taken for one of these.
  std::filesystem::path folder = path.stem().concat("-files");
  for (int number = 2; exists(path.parent_path() / folder); ++number)
    folder = std::filesystem::path(path.stem().concat("-files")) / std::to_string(number);
  writeKernels(path.parent_path() / folder);
  const QString opening = QString::fromStdString(inToml(folder.string() + '/')).chopped(1);
  saveTourText(path, QString::fromStdString(tourResource("stripes.toml"))
                         .replace(QString("\"%1/").arg(kernelFolder), opening)
                         .toStdString());
}

}  // namespace seamscope
