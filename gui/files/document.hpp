#pragma once

#include <QDateTime>
#include <QFileInfo>
#include <vector>

#include "core/files/raw.hpp"

namespace seamscope {

/// What tells one version of a file from the next.
struct FileStamp {
  QDateTime changed;
  qint64 bytes = 0;

  static FileStamp of(const QString& path) {
    const QFileInfo file(path);
    return {file.metadataChangeTime(),
            file.size()};  // unlike the time of writing, no program can set it back
  }
  bool operator==(const FileStamp&) const = default;
};

/// An open image, and where it came from.
struct Document {
  Image image;
  QString name;
  /// Absolute; empty when it came from no file.
  QString path;

  std::vector<std::string> notes;
  /// A small RGB u8 copy, as it is displayed.
  Image thumbnail;
  /// From before the file was read.
  FileStamp stamp;
  std::optional<RawFormat> raw;
  /// With these the image is an output to judge: its reference, and perhaps a second output.
  std::vector<Document> counterparts;
};

}  // namespace seamscope
