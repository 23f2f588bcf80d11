#pragma once

#include <QStringList>

// The recent list, kept in the user's settings.
namespace seamscope {

/// The newest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

}  // namespace seamscope
