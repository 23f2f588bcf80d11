#pragma once

#include <QVariant>

// What is kept between runs; docs/viewer.md lists the keys. Any thread may call these.
namespace seamscope {

QVariant storedSetting(const QString& key);
void storeSetting(const QString& key, const QVariant& value);

}  // namespace seamscope
