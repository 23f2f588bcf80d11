#include "gui/files/qt_images.hpp"

#include <cmath>
#include <cstring>

#include "core/image/display_range.hpp"

namespace seamscope {

Image fromQImage(const QImage& picture) {
  const bool deep = picture.depth() > 32 || picture.format() == QImage::Format_Grayscale16;
  const bool grey = picture.pixelFormat().colorModel() == QPixelFormat::Grayscale;
  const QImage::Format format = grey   ? picture.format()
                                : deep ? QImage::Format_RGBA64
                                       : QImage::Format_RGBA8888;
  const QImage source = picture.convertToFormat(format);
  if (source.isNull()) throw std::bad_alloc();

  const int channels = grey ? 1 : picture.hasAlphaChannel() ? 4 : 3;
  Image image({source.width(), source.height(), channels, deep ? PixelType::U16 : PixelType::U8});
  const std::size_t keptBytes = channels * sampleBytes(image.type());
  const std::size_t sourceBytes = source.depth() / 8;
  for (int y = 0; y < image.height(); ++y) {
    const uchar* from = source.constScanLine(y);
    for (int x = 0; x < image.width(); ++x) {
      std::memcpy(image.row<uchar>(y) + x * keptBytes, from + x * sourceBytes, keptBytes);
    }
  }
  return image;
}

Image thumbnailOf(const Image& image, int side) {
  const double step = static_cast<double>(std::max(image.width(), image.height())) / side;
  const auto shrunk = [&](int length) { return std::max(1, static_cast<int>(length / step)); };
  const DisplayRange range = displayRange(image);
  Image small({shrunk(image.width()), shrunk(image.height()), 3});
  for (int y = 0; y < small.height(); ++y) {
    for (int sample = 0; sample < 3 * small.width(); ++sample) {
      const int x = sample / 3;
      const double value =
          image.at(static_cast<int>(x * step), static_cast<int>(y * step), sample % 3 % image.channels());
      const double shade = (value - range.low) / (range.high - range.low);
      small.row<uchar>(y)[sample] = static_cast<uchar>(255 * std::fmin(std::fmax(shade, 0), 1));
    }
  }
  return small;
}

}  // namespace seamscope
