#include "gui/settings.hpp"

#include <QSettings>

namespace seamscope {
namespace {

constexpr int settingsVersion = 1;

QSettings userSettings() {
  return {QSettings::IniFormat, QSettings::UserScope, "seamscope", "seamscope"};
}

}  // namespace

QVariant storedSetting(const QString& key) {
  return userSettings().value(key);
}

void storeSetting(const QString& key, const QVariant& value) {
  QSettings settings = userSettings();
  if (!settings.contains("version")) settings.setValue("version", settingsVersion);
  settings.setValue(key, value);
}

}  // namespace seamscope
