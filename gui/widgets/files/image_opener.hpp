#pragma once

#include <QObject>
#include <filesystem>
#include <functional>

#include "core/sample/patterns.hpp"
#include "gui/model/document.hpp"

class QMimeData;

namespace seamscope {

/// Every way of opening an image. Decoding is done off the interface thread, and the newest request wins.
class ImageOpener : public QObject {
  Q_OBJECT

 public:
  void openFile(const std::filesystem::path& path);
  /// Several files are opened as a comparison.
  void openFiles(const FileSources& sources);
  /// Opens the comparison with output and reference exchanged. A second output is left out, since it belongs
  /// to the old output.
  void openSwapped(const Document& document);
  void openSample();
  void openPattern(Pattern pattern, const Layout& layout);
  /// Like openFile(), but the recent list stays as it is, and nothing is asked.
  void reload(const QString& path) { reload(Document{.path = path, .raw = usualRaw_, .axes = usualAxes_}); }
  void reload(const Document& document) { read(sourcesOf(document), false); }

  void askAndOpen(QWidget* parent);
  void askAndCompare(QWidget* parent);
  /// Asks for a file to put at `index` among the sources, which may be one past their end.
  void askAndReplace(QWidget* parent, const FileSources& sources, qsizetype index);

  /// A file in no known format is first tried in this one.
  void setRawFormat(const std::optional<RawFormat>& raw) { usualRaw_ = raw; }
  /// For every file that is opened from now on.
  std::optional<Axes> axes() const { return usualAxes_; }
  void setAxes(std::optional<Axes> axes) { usualAxes_ = axes; }

  /// What is dropped or pasted: files, a picture, or a file's path as text.
  static bool canOpen(const QMimeData& data);
  void openData(const QMimeData& data);

 signals:
  void started(const QString& name);
  void opened(const seamscope::Document& document);
  void failed(const QString& message);
  /// The file is a source, a recipe, a tour or a capture.
  void kernelWanted(const QString& path);
  /// Whoever hears it is to call openFiles() again, or emit failed().
  void rawFormatWanted(const seamscope::FileSources& sources, const seamscope::UnknownFile& file);

 private:
  /// The paths may be images, or a kernel and an image to run it on.
  void openPaths(const QStringList& paths);
  void read(const FileSources& sources, bool byUser);
  void open(const QString& name, const std::function<Document()>& load);

  int newestRequest_ = 0;
  std::optional<RawFormat> usualRaw_;
  std::optional<Axes> usualAxes_;
};

}  // namespace seamscope
