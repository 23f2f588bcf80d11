#include "gui/files/pattern_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

#include "gui/files/image_opener.hpp"
#include "gui/labels.hpp"

namespace seamscope {
namespace {

QComboBox* addChoice(QFormLayout& form, const char* name, const QString& label, const QStringList& items) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->addItems(items);
  form.addRow(label, box);
  return box;
}

QSpinBox* addSide(QFormLayout& form, const char* name, const QString& label) {
  constexpr int longestSide = 1000000;
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setRange(1, longestSide);
  box->setValue(512);
  form.addRow(label, box);
  return box;
}

}  // namespace

void askForPattern(ImageOpener& opener, QWidget* parent) {
  // Kept, so that it comes back with the last choices.
  if (auto* known = parent->findChild<QDialog*>("patternDialog")) return known->open();

  static constexpr std::array types{PixelType::U8, PixelType::U16, PixelType::F32};
  static constexpr std::array channelCounts{1, 3, 4};
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("patternDialog");
  dialog->setWindowTitle(QDialog::tr("Generate a test image"));
  auto* form = new QFormLayout(dialog);
  form->setContentsMargins(18, 16, 18, 16);
  QStringList names;
  for (const Pattern pattern : allPatterns) names << toQString(nameOf(pattern));
  QComboBox* pattern = addChoice(*form, "pattern", QDialog::tr("&Pattern"), names);
  QSpinBox* width = addSide(*form, "patternWidth", QDialog::tr("&Width"));
  QSpinBox* height = addSide(*form, "patternHeight", QDialog::tr("&Height"));
  QComboBox* channels =
      addChoice(*form, "patternChannels", QDialog::tr("&Channels"), {QDialog::tr("grey"), "RGB", "RGBA"});
  QComboBox* type = addChoice(*form, "patternType", QDialog::tr("&Type"), {"u8", "u16", "f32"});

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(QDialog::tr("Generate"), QDialogButtonBox::AcceptRole)->setObjectName("generateNow");
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &opener, [=, &opener] {
    opener.openPattern(allPatterns.at(pattern->currentIndex()),
                       {width->value(), height->value(), channelCounts.at(channels->currentIndex()),
                        types.at(type->currentIndex())});
  });
  dialog->open();
}

}  // namespace seamscope
