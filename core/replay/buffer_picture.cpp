#include "core/replay/buffer_picture.hpp"

#include <fmt/core.h>

#include <cstring>

#include "core/array/opencv.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

using Form = BufferShape::Form;

int depthOf(const ElementType& element) {
  using enum ElementType::Kind;
  if (element.kind == Real) return element.bytes == 2 ? CV_16F : element.bytes == 4 ? CV_32F : CV_64F;
  const bool isSigned = element.kind == Signed;
  return element.bytes == 1   ? (isSigned ? CV_8S : CV_8U)
         : element.bytes == 2 ? (isSigned ? CV_16S : CV_16U)
         : element.bytes == 4 ? CV_32S
                              : CV_64F;
}

/// Where the samples of the picture lie in the buffer.
struct Gathering {
  std::size_t start = 0;
  int width = 0;
  int height = 0;
  std::size_t across = 0;
  std::size_t down = 0;
  /// From one channel to the next.
  std::size_t channelStep = 0;
  std::size_t channels = 1;

  cv::Mat from(const std::vector<std::byte>& bytes, int depth, std::size_t sampleBytes) const {
    cv::Mat picture(height, width, CV_MAKETYPE(depth, static_cast<int>(channels)));
    const std::size_t size = picture.elemSize1();
    const bool isPacked =
        size == sampleBytes && across == channels * size && (channels == 1 || channelStep == size);
    for (int y = 0; y < height; ++y) {
      const std::byte* row = &bytes[start + y * down];
      uchar* to = picture.ptr(y);
      if (isPacked) std::memcpy(to, row, width * across);
      for (int x = 0; x < width && !isPacked; ++x) {
        for (std::size_t channel = 0; channel < channels; ++channel, to += size)
          std::memcpy(to, row + x * across + channel * channelStep, size);
      }
    }
    return picture;
  }
};

Gathering gatheringOf(const BufferShape& shape, const VolumeSlice& slice, std::size_t mostSide) {
  std::array sizes{shape.width, shape.form == Form::Table ? 1 : shape.height,
                   shape.form == Form::Volume ? shape.depth : 1};
  std::array steps{shape.pixelBytes(), shape.rowStep(), shape.rowStep() * shape.height};
  const int axis = shape.form == Form::Volume ? slice.axis : 2;
  const std::size_t start =
      std::min(slice.index.value_or(sizes.at(axis) / 2), sizes.at(axis) - 1) * steps.at(axis);
  if (axis < 2) std::swap(sizes.at(axis), sizes[2]), std::swap(steps.at(axis), steps[2]);
  if (sizes[0] * sizes[1] > mostPixels) throw Error("The buffer has more pixels than can be shown.");
  const std::size_t every = (std::max(sizes[0], sizes[1]) - 1) / mostSide + 1;
  return {start,
          static_cast<int>((sizes[0] - 1) / every + 1),
          static_cast<int>((sizes[1] - 1) / every + 1),
          steps[0] * every,
          steps[1] * every,
          shape.form == Form::Planar ? shape.rowStep() * shape.height : shape.element.bytes,
          shape.form == Form::Nv12 ? 1 : shape.element.lanes};
}

/// BT.601, with the usual video range.
cv::Mat coloursOf(const cv::Mat& luma, const std::vector<std::byte>& bytes, const BufferShape& shape,
                  const Gathering& where) {
  cv::Mat3b colours(luma.size());
  for (int y = 0; y < luma.rows; ++y) {
    const std::byte* chroma = &bytes[(shape.height + y * where.down / shape.rowStep() / 2) * shape.rowStep()];
    for (int x = 0; x < luma.cols; ++x) {
      const std::byte* pair = chroma + x * where.across / 2 * 2;
      const double bright = 1.164 * (luma.at<uchar>(y, x) - 16);
      const double blue = std::to_integer<int>(pair[0]) - 128;
      const double red = std::to_integer<int>(pair[1]) - 128;
      colours(y, x) =
          cv::Vec3d(bright + 1.596 * red, bright - 0.392 * blue - 0.813 * red, bright + 2.017 * blue);
    }
  }
  return colours;
}

/// OpenCV has no wide or unsigned integers, so they were gathered as bits.
cv::Mat asNumbers(cv::Mat picture, const ElementType& element) {
  const int depth = picture.depth();
  if (depth == CV_8S || depth == CV_16S || depth == CV_16F)
    picture.convertTo(picture, depth == CV_16F ? CV_32F : CV_32S);
  const bool overflows = element.kind == ElementType::Kind::Unsigned && element.bytes == 4 &&
                         cv::countNonZero(picture.reshape(1) < 0) > 0;
  if (!overflows && (element.kind == ElementType::Kind::Real || element.bytes < 8)) return picture;
  cv::Mat numbers(picture.size(), CV_64FC(picture.channels()));
  for (std::size_t index = 0; index < picture.total() * picture.channels(); ++index)
    numbers.ptr<double>()[index] = sampleAt(picture.ptr<std::byte>() + index * element.bytes, element);
  return numbers;
}

Image gathered(const std::vector<std::byte>& bytes, const BufferShape& shape, const Gathering& where) {
  cv::Mat values = asNumbers(where.from(bytes, depthOf(shape.element), shape.element.bytes), shape.element);
  if (shape.form == Form::Nv12) values = coloursOf(values, bytes, shape, where);
  if (values.channels() == 2)
    cv::merge(std::vector{values.clone(), cv::Mat(cv::Mat::zeros(values.size(), values.depth()))}, values);
  return fromMat(values).fromHalves(depthOf(shape.element) == CV_16F);
}

}  // namespace

Image imageOf(const std::vector<std::byte>& bytes, const BufferShape& shape) {
  return gathered(bytes, shape, gatheringOf(shape, {}, SIZE_MAX));
}

BufferPicture pictureOf(const Recording& recording, std::size_t buffer, const Snapshot& snapshot,
                        const BufferShape& shape, const VolumeSlice& slice, std::size_t mostSide) {
  const Allocation& allocation = recording.capture.buffers[buffer];
  if (snapshot.empty())
    throw Error(
        fmt::format("The capture does not have {} at that event. --budget, --only, --skip and --count decide "
                    "what it keeps.",
                    allocation.name));
  if (!shape.fitsIn(allocation.bytes))
    throw Error(fmt::format("{} does not fit in {}, which has {}.", describe(shape), allocation.name,
                            counted(allocation.bytes, "byte")));
  const Gathering where = gatheringOf(shape, slice, mostSide);
  const Image image = gathered(recording.store->read(snapshot.data, allocation.bytes), shape, where);

  const cv::Mat written =
      where.from(recording.store->read(snapshot.written, allocation.bytes), CV_8U, shape.element.bytes);
  cv::Mat unwritten;
  // A fourth channel is often left out on purpose.
  cv::inRange(written, cv::Scalar(1, 1, 1, 0), cv::Scalar::all(255), unwritten);
  unwritten = ~unwritten;
  return {image, cv::countNonZero(unwritten) > 0 ? fromMat(unwritten) : Image()};
}

std::optional<Pixel> pixelAtByte(const BufferShape& shape, std::size_t offset) {
  const std::size_t row = offset / shape.rowStep();
  if (row >= shape.rows()) return std::nullopt;
  const std::size_t x = std::min(offset % shape.rowStep() / shape.pixelBytes(), shape.width - 1);
  return Pixel{static_cast<int>(x), static_cast<int>(row % shape.height)};
}

}  // namespace seamscope
