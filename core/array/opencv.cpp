#include "core/array/opencv.hpp"

#include <array>

namespace seamscope {
namespace {

PixelType typeHolding(int depth) {
  switch (depth) {
    case CV_8U:
      return PixelType::U8;
    case CV_16U:
      return PixelType::U16;
    case CV_16F:
    case CV_32F:
      return PixelType::F32;
    case CV_64F:
      return PixelType::F64;
    default:
      return PixelType::I32;
  }
}

}  // namespace

int depthOf(PixelType type) {
  constexpr std::array depths{CV_8U, CV_16U, CV_32S, CV_32F, CV_64F};
  return depths.at(static_cast<std::size_t>(type));
}

cv::Mat asMat(const Image& image) {
  return {image.height(), image.width(), CV_MAKETYPE(depthOf(image.type()), image.channels()),
          const_cast<std::byte*>(image.data())};
}

Image fromMat(cv::Mat mat) {
  const Layout layout{mat.cols, mat.rows, mat.channels(), typeHolding(mat.depth())};
  const bool halves = mat.depth() == CV_16F;
  if (mat.depth() != depthOf(layout.type)) mat.convertTo(mat, depthOf(layout.type));
  const bool ownsPackedRows = mat.u != nullptr && mat.isContinuous();
  const auto owner = std::make_shared<cv::Mat>(ownsPackedRows ? mat : mat.clone());
  return Image(layout, {owner, reinterpret_cast<std::byte*>(owner->data)}).fromHalves(halves);
}

}  // namespace seamscope
