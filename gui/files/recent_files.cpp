#include "gui/files/recent_files.hpp"

#include <QSettings>

namespace seamscope {
namespace {

constexpr int settingsVersion = 1;
constexpr int mostFiles = 10;

QSettings userSettings() {
  return {QSettings::IniFormat, QSettings::UserScope, "seamscope", "seamscope"};
}

void store(const QStringList& paths) {
  QSettings settings = userSettings();
  if (!settings.contains("version")) settings.setValue("version", settingsVersion);
  settings.setValue("files/recent", paths);
}

}  // namespace

QStringList recentFiles() {
  return userSettings().value("files/recent").toStringList();
}

void addRecentFile(const QString& path) {
  QStringList paths = recentFiles();
  paths.removeAll(path);
  paths.prepend(path);
  store(paths.mid(0, mostFiles));
}

void clearRecentFiles() {
  store({});
}

}  // namespace seamscope
