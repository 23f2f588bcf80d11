#include "gui/files/recent_files.hpp"

#include "gui/settings.hpp"

namespace seamscope {
namespace {

constexpr const char* recentKey = "files/recent";

}  // namespace

QStringList recentFiles() {
  return storedSetting(recentKey).toStringList();
}

void addRecentFile(const QString& path) {
  constexpr int mostFiles = 10;
  QStringList paths = recentFiles();
  paths.removeAll(path);
  paths.prepend(path);
  storeSetting(recentKey, paths.mid(0, mostFiles));
}

void clearRecentFiles() {
  storeSetting(recentKey, QStringList());
}

}  // namespace seamscope
