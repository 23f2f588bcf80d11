#include "gui/files/image_opener.hpp"

#include <QFileDialog>
#include <QMimeData>
#include <QUrl>

#include "core/command/recipe_file.hpp"
#include "core/files/load_image.hpp"
#include "core/sample/sample_scene.hpp"
#include "gui/files/background.hpp"
#include "gui/files/qt_images.hpp"
#include "gui/files/recent_files.hpp"
#include "gui/labels.hpp"

namespace seamscope {
namespace {

/// Empty when the data names no file on this machine.
QString pathIn(const QMimeData& data) {
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) return url.toLocalFile();
  }
  const QString text = data.text().trimmed();
  return text.startsWith('/') && !text.contains('\n') ? text : QUrl(text).toLocalFile();
}

bool isKernelFile(const std::filesystem::path& path) {
  return isKernelSource(path) || isRecipeFile(path);
}

Document readDocument(const std::filesystem::path& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  const FileStamp stamp = FileStamp::of(absolute);
  const LoadedImage loaded = loadImage(path);
  return {.image = loaded.image, .path = absolute, .notes = loaded.notes, .stamp = stamp};
}

}  // namespace

void ImageOpener::openFile(const std::filesystem::path& path) {
  if (isKernelFile(path)) return emit kernelWanted(QString::fromStdString(path));
  open(QFileInfo(path).fileName(), [path] {
    Document document = readDocument(path);
    addRecentFile(document.path);
    return document;
  });
}

void ImageOpener::reload(const QString& path) {
  open(QFileInfo(path).fileName(), [path] { return readDocument(path.toStdString()); });
}

void ImageOpener::openPattern(Pattern pattern, const Layout& layout) {
  open(toQString(nameOf(pattern)), [=] { return Document{generate(pattern, layout)}; });
}

void ImageOpener::openSample() {
  open(tr("Sample scene"), [] { return Document{sampleScene()}; });
}

void ImageOpener::askAndOpen(QWidget* parent) {
  QStringList patterns{"*.cu", "*.toml"};
  for (const std::string& extension : readableExtensions()) {
    const QString pattern = "*." + QString::fromStdString(extension);
    patterns << pattern << pattern.toUpper();
  }
  auto* dialog =
      new QFileDialog(parent, tr("Open an image or a kernel"), QFileInfo(recentFiles().value(0)).path(),
                      tr("Images and kernels (%1);;All files (*)").arg(patterns.join(' ')));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setOption(QFileDialog::HideNameFilterDetails);
  connect(dialog, &QFileDialog::fileSelected, this,
          [this](const QString& path) { openFile(path.toStdString()); });
  dialog->open();
}

bool ImageOpener::canOpen(const QMimeData& data) {
  return data.hasImage() || !pathIn(data).isEmpty();
}

void ImageOpener::openData(const QMimeData& data) {
  // The file first: it has the full depth, where a picture beside it may be a preview.
  if (const std::string first = pathIn(data).toStdString(); !first.empty()) {
    for (const QUrl& url : data.urls()) {  // an image and a kernel may come together
      const std::string other = url.toLocalFile().toStdString();
      if (other.empty() || isKernelFile(other) == isKernelFile(first)) continue;
      openFile(other);
      break;
    }
    return openFile(first);
  }
  const auto picture = data.imageData().value<QImage>();
  if (picture.isNull()) return emit failed(tr("There is no picture to paste, and no path of a file."));
  open(tr("Pasted image"), [picture] { return Document{fromQImage(picture)}; });
}

void ImageOpener::open(const QString& name, const std::function<Document()>& load) {
  constexpr int thumbnailSide = 256;
  const int request = ++newestRequest_;
  emit started(name);
  inBackground(
      *this,
      [load, name] {
        Document document = load();
        document.name = name;
        document.thumbnail = thumbnailOf(document.image, thumbnailSide);
        return document;
      },
      [this, request](const Document& document) {
        if (request == newestRequest_) emit opened(document);
      },
      [this, request](const QString& message) {
        if (request == newestRequest_) emit failed(message);
      });
}

}  // namespace seamscope
