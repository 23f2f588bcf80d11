#include "gui/files/raw_dialog.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "gui/labels.hpp"
#include "gui/settings.hpp"

namespace seamscope {
namespace {

constexpr const char* rawKey = "files/raw";

/// Empty where the format suits a file of that size.
QString objectionTo(const QString& text, std::uint64_t bytes) {
  try {
    const RawFormat format = parseRawFormat(text.trimmed().toStdString());
    if (format.fits(bytes)) return "";
    const std::uint64_t row = static_cast<std::uint64_t>(format.width) * format.channels * format.sampleBytes;
    return QDialog::tr("That takes %1, and the file has %2.")
        .arg(toQString(counted(std::max(row, format.pitch) * format.height, "byte")),
             toQString(grouped(bytes)));
  } catch (const Error& error) {
    return error.what();
  }
}

/// The last one, or the shape of the file that it is to be compared with, where either has the file's size.
QString proposalFor(const UnknownFile& file, std::uint64_t bytes) {
  const QString last = storedSetting(rawKey).toString();
  QStringList candidates{last};
  if (const std::optional<Layout>& other = file.partner) {
    const QString shape = QString("%1x%2x%3:").arg(other->width).arg(other->height).arg(other->channels);
    const QString alike = shape + toQString(nameOf(other->type));
    candidates = {alike,         last,          shape + "u8",
                  shape + "u16", shape + "f32", QString("%1:%2").arg(alike).arg(bytes / other->height)};
  }
  const auto fitting = std::ranges::find_if(
      candidates, [&](const QString& text) { return objectionTo(text, bytes).isEmpty(); });
  return fitting != candidates.end() ? *fitting : last;
}

}  // namespace

void askForRawFormat(ImageOpener& opener, const FileSources& sources, const UnknownFile& file,
                     QWidget* parent) {
  const QFileInfo dump(sources[file.index].path);
  const auto bytes = static_cast<std::uint64_t>(dump.size());
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("rawDialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QDialog::tr("Open a raw dump"));
  QLabel* question = makeParagraph("");
  question->setText(
      QDialog::tr("\"%1\" is in no known format. If its %2 are bare pixels, what shape have they?")
          .arg(dump.fileName(), toQString(counted(bytes, "byte"))));
  auto* field = new QLineEdit(proposalFor(file, bytes));
  field->setObjectName("rawFormat");
  field->setAccessibleName(QDialog::tr("Shape"));
  field->setPlaceholderText("WxHxC:type[:pitch]");
  field->setMinimumWidth(52 * field->fontMetrics().horizontalAdvance('0'));
  field->selectAll();
  QLabel* remark = makeParagraph("muted");
  remark->setObjectName("rawRemark");
  remark->setAlignment(Qt::AlignTop);
  remark->setFixedHeight(3 * remark->fontMetrics().height());
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* open = buttons->addButton(QDialog::tr("Open"), QDialogButtonBox::AcceptRole);
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins(18, 16, 18, 16);
  column->setSpacing(8);
  for (QWidget* part : std::initializer_list<QWidget*>{question, field, remark, buttons})
    column->addWidget(part);

  const auto check = [=] {
    const QString objection = objectionTo(field->text(), bytes);
    open->setEnabled(objection.isEmpty());
    remark->setText(field->text().isEmpty()
                        ? QDialog::tr("As in 640x480x3:u8, or 301x203x1:f32:1536 for rows of 1,536 bytes.")
                    : objection.isEmpty() ? QDialog::tr("That is the file's size.")
                                          : objection);
  };
  check();
  QObject::connect(field, &QLineEdit::textChanged, dialog, check);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::rejected, &opener,
                   [&opener, file] { emit opener.failed(file.whyNotRead); });
  QObject::connect(dialog, &QDialog::accepted, &opener, [=, &opener] {
    storeSetting(rawKey, field->text().trimmed());
    FileSources known = sources;
    for (FileSource& source : known) {  // two dumps of one size need one answer
      if (&source == &known[file.index] || (!source.raw && QFileInfo(source.path).size() == dump.size()))
        source.raw = parseRawFormat(field->text().trimmed().toStdString());
    }
    opener.openFiles(known);
  });
  dialog->open();
}

}  // namespace seamscope
