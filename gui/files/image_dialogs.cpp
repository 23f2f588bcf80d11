// The opener's file dialogs.
#include <QFileDialog>

#include "gui/files/image_opener.hpp"
#include "gui/files/recent_files.hpp"

namespace seamscope {
namespace {

/// `near` is a file in the folder to start in; empty for the last that was opened.
QFileDialog& openImageDialog(QWidget* parent, const QString& title, const QString& near, bool withKernels) {
  QStringList patterns{"*.raw", "*.bin"};
  if (withKernels)
    patterns << "*.cu"
             << "*.toml";
  for (const std::string& extension : readableExtensions()) {
    const QString pattern = "*." + QString::fromStdString(extension);
    patterns << pattern << pattern.toUpper();
  }
  auto* dialog = new QFileDialog(
      parent, title, QFileInfo(near.isEmpty() ? recentFiles().value(0) : near).path(),
      ImageOpener::tr("%1 (%2);;All files (*)")
          .arg(withKernels ? ImageOpener::tr("Images and kernels") : ImageOpener::tr("Images"),
               patterns.join(' ')));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setOption(QFileDialog::HideNameFilterDetails);
  dialog->setFileMode(near.isEmpty() ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
  dialog->open();
  return *dialog;
}

}  // namespace

void ImageOpener::askAndOpen(QWidget* parent) {
  connect(&openImageDialog(parent, tr("Open an image or a kernel, or two images to compare"), "", true),
          &QFileDialog::filesSelected, this, &ImageOpener::openPaths);
}

void ImageOpener::askAndCompare(QWidget* parent) {
  const auto goOn = [this, parent](const QStringList& paths) {
    paths.size() > 1 ? openPaths(paths) : askAndReplace(parent, {{paths.value(0), usualRaw_}}, 1);
  };
  // Queued, so that the first dialog has closed before the second opens.
  connect(&openImageDialog(parent, tr("Choose the output to judge, or it and its reference"), "", false),
          &QFileDialog::filesSelected, this, goOn, Qt::QueuedConnection);
}

void ImageOpener::askAndReplace(QWidget* parent, const FileSources& sources, qsizetype index) {
  const std::array titles{tr("Choose the output to judge"), tr("Choose the reference"),
                          tr("Choose a second output of the same program")};
  connect(&openImageDialog(parent, titles.at(index), sources.value(index, sources.first()).path, false),
          &QFileDialog::fileSelected, this, [this, sources, index](const QString& path) {
            FileSources next = sources;
            next.resize(std::max(next.size(), index + 1));
            next[index] = {path, next[index].raw ? next[index].raw : next.first().raw};
            openFiles(next);
          });
}

}  // namespace seamscope
