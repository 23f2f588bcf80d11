#pragma once

#include <QObject>
#include <filesystem>
#include <functional>

#include "core/sample/patterns.hpp"
#include "gui/files/document.hpp"

class QMimeData;

namespace seamscope {

/// Every way of opening an image. Decoding is done off the interface thread, and the newest request wins.
class ImageOpener : public QObject {
  Q_OBJECT

 public:
  void openFile(const std::filesystem::path& path);
  void openSample();
  void openPattern(Pattern pattern, const Layout& layout);
  /// As openFile(), but the recent list stays as it is.
  void reload(const QString& path);
  void askAndOpen(QWidget* parent);

  /// What is dropped or pasted: a file, a picture, or a file's path as text.
  static bool canOpen(const QMimeData& data);
  void openData(const QMimeData& data);

 signals:
  void started(const QString& name);
  void opened(const seamscope::Document& document);
  void failed(const QString& message);
  /// The file is a kernel or a recipe.
  void kernelWanted(const QString& path);

 private:
  void open(const QString& name, const std::function<Document()>& load);

  int newestRequest_ = 0;
};

}  // namespace seamscope
