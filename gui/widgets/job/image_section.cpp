#include "gui/widgets/job/image_section.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPainter>

namespace seamscope {
namespace {

constexpr int thumbnailSide = 72;

QPixmap roundedSquare(const Image& small, double pixelRatio) {
  const QImage picture(small.row<uchar>(0), small.width(), small.height(), 3 * small.width(),
                       QImage::Format_RGB888);
  QPixmap square(QSize(thumbnailSide, thumbnailSide) * pixelRatio);
  square.fill(Qt::transparent);
  const int side = std::min(picture.width(), picture.height());
  const QImage middle = picture.copy((picture.width() - side) / 2, (picture.height() - side) / 2, side, side);
  QPainter painter(&square);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(middle.scaled(square.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  painter.drawRoundedRect(square.rect(), 8 * pixelRatio, 8 * pixelRatio);
  painter.end();
  square.setDevicePixelRatio(pixelRatio);
  return square;
}

}  // namespace

ImageSection::ImageSection(const Job& job)
    : Section(tr("Image")),
      thumbnail_(new QLabel),
      name_(new ElidedLabel("title")),
      layout_(new ElidedLabel("muted")),
      gray_(new QCheckBox(tr("Grey"))),
      type_(new QComboBox),
      array_(new QComboBox),
      noise_(new QDoubleSpinBox) {
  thumbnail_->setFixedSize(thumbnailSide, thumbnailSide);
  name_->setObjectName("imageName");
  layout_->setObjectName("imageLayout");
  gray_->setObjectName("gray");
  gray_->setToolTip(tr("Convert the input to a single grey channel."));

  type_->setObjectName("pixelType");
  type_->setAccessibleName(tr("Pixel type"));
  type_->setToolTip(tr("Convert the input to this type. Its values are kept, not rescaled."));
  type_->addItem(tr("keep type"));
  for (const PixelType type : conversionTypes) type_->addItem(tr("as %1").arg(toQString(nameOf(type))));
  connect(gray_, &QCheckBox::toggled, this, &Section::edited);
  connect(type_, &QComboBox::currentIndexChanged, this, &Section::edited);

  auto* grid = new QGridLayout;
  grid->setHorizontalSpacing(10);
  grid->setVerticalSpacing(3);
  grid->addWidget(thumbnail_, 0, 0, 3, 1);
  grid->addWidget(name_, 0, 1, 1, 2);
  grid->addWidget(layout_, 1, 1, 1, 2);
  grid->addWidget(gray_, 2, 1);
  grid->addWidget(type_, 2, 2);
  grid->setColumnStretch(2, 1);
  form().addRow(grid);

  array_->setObjectName("array");
  array_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  addField(form(), tr("array"), array_);
  for (QWidget* part : {form().labelForField(array_), static_cast<QWidget*>(array_)}) part->hide();
  connect(array_, &QComboBox::textActivated, this, &ImageSection::arrayChosen);

  noise_->setObjectName("noise");
  noise_->setRange(0, 100);
  noise_->setSuffix("%");
  noise_->setKeyboardTracking(false);
  noise_->setLocale(QLocale::c());
  noise_->setToolTip(plainToolTip(
      tr("Add Gaussian noise to the input. This is its standard deviation, as a percentage of full scale.")));
  addField(form(), tr("noise"), noise_);
  ImageSection::load(job);
  connect(noise_, &QDoubleSpinBox::valueChanged, this, [this](double noise) {
    noiseLevel_ = noise;
    emit edited();
  });
}

void ImageSection::showDocument(const Document& document) {
  if (document.thumbnail.empty()) return;  // a program's buffer, which has a panel of its own
  thumbnail_->setPixmap(roundedSquare(document.thumbnail, devicePixelRatio()));
  name_->setLine(document.name);
  layout_->setLine(toQString(describe(document.image)));
  type_->setItemText(0, tr("keep %1").arg(toQString(nameOf(document.image.type()))));
  array_->clear();
  for (const std::string& name : document.arrays) array_->addItem(toQString(name));
  array_->setCurrentText(toQString(document.array));
  array_->setVisible(array_->count() > 1);
  form().labelForField(array_)->setHidden(array_->isHidden());
}

void ImageSection::store(Job& job) const {
  job.conversion = {.gray = gray_->isChecked(), .noise = noiseLevel_};
  if (type_->currentIndex() > 0) job.conversion.type = conversionTypes.at(type_->currentIndex() - 1);
}

void ImageSection::load(const Job& job) {
  const std::array quiet{QSignalBlocker(gray_), QSignalBlocker(type_), QSignalBlocker(noise_)};
  gray_->setChecked(job.conversion.gray);
  const auto* type = std::ranges::find(conversionTypes, job.conversion.type);
  type_->setCurrentIndex(
      type == conversionTypes.end() ? 0 : static_cast<int>(type - conversionTypes.begin()) + 1);
  noiseLevel_ = job.conversion.noise;
  noise_->setValue(noiseLevel_);
  noise_->setVisible(job.abilities().runsKernel && (noiseLevel_ > 0 || noise_->hasFocus()));
  form().labelForField(noise_)->setHidden(noise_->isHidden());
}

}  // namespace seamscope
