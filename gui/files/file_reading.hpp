#pragma once

#include "gui/files/document.hpp"

// Reading an image, or the files of a comparison, on any thread.
namespace seamscope {

struct FileSource {
  QString path;
  /// For the case that it is in no known format.
  std::optional<RawFormat> raw;
};

/// One image; or an output, its reference, and perhaps a second output.
using FileSources = QList<FileSource>;

/// Where the document and its counterparts came from.
FileSources sourcesOf(const Document& document);

/// The same files, with the one that is named like a reference second. "cpu.png" sorts before "gpu.png".
QStringList withReferenceSecond(QStringList paths);

/// A file that is no known image, and may be a dump of pixels.
struct UnknownFile {
  /// Among the sources.
  qsizetype index = 0;
  QString whyNotRead;
  /// Of another of the files, if one could be read.
  std::optional<Layout> partner;
};

struct Reading {
  Document document;
  /// Then there is no document.
  std::optional<UnknownFile> unknown;
};

/// Throws Error, also for files of different sizes.
Reading readFiles(const FileSources& sources);

/// Names it, and adds its thumbnail.
Document finished(Document document, const QString& name);

}  // namespace seamscope
