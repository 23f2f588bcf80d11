#include "core/compare/alignment.hpp"

#include <fmt/core.h>

#include "core/array/convert.hpp"
#include "core/array/opencv.hpp"
#include "core/compare/extreme_values.hpp"
#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace seamscope {
namespace {

void requireSameShape(const Layout& output, const Layout& other, std::string_view otherName) {
  if (output == other.as(output.type)) return;
  const auto shape = [](const Layout& layout) {
    return fmt::format("{}×{} with {}", layout.width, layout.height, counted(layout.channels, "channel"));
  };
  std::string_view advice;
  if (output.mask() == other.mask()) {
    advice = " --gray compares their brightness.";
  } else if (output.width == other.height && output.height == other.width) {
    advice = " Width and height are exchanged: an array's shape is (height, width).";
  }
  throw Error(fmt::format("The output is {} and {} is {}, so they cannot be compared.{}", shape(output),
                          otherName, shape(other), advice));
}

PixelType commonType(PixelType first, PixelType second) {
  const auto [narrow, wide] = std::minmax(first, second);
  return narrow == PixelType::I32 && wide == PixelType::F32 ? PixelType::F64 : wide;
}

Reference referenceFor(const Image& output, const Image& image, PixelType type) {
  Reference reference =
      withDefaultTolerance({image}, output.isFromHalves() ? Encoding::Half : Encoding::Plain);
  reference.image = convertTo(image, type);
  if (isFloat(output.type()) == isFloat(image.type())) return reference;
  // Whole numbers are a rounding of floats only where those span several of them.
  const Image& local = reference.localTolerance;
  const Extremes range = local.empty() ? finiteExtremes(image) : rangeAwayFrom(asMat(local), image);
  reference.tolerance = range.span() > 2 || range.highest > 2 ? std::max(reference.tolerance, 1.0) : 1e-5;
  return reference;
}

/// Where the narrower image is at its type's limit and the other is beyond, it could be no closer.
void excuseSaturation(Alignment& images, PixelType narrow, bool outputIsNarrow) {
  const cv::Mat output = asMat(images.output).reshape(1);
  cv::Mat reference = asMat(images.reference.image).reshape(1).clone();
  const cv::Mat limited = outputIsNarrow ? output : reference;
  const cv::Mat other = outputIsNarrow ? reference : output;
  const double highest = narrow == PixelType::U8 ? 255 : 65535;
  const cv::Mat saturated = ((limited == highest) & (other > highest)) | ((limited == 0) & (other < 0));
  const int count = cv::countNonZero(saturated);
  if (count == 0) return;
  output.copyTo(reference, saturated);
  images.reference.image = fromMat(reference.reshape(images.output.channels()));
  images.notes.push_back(fmt::format("In {} the {} is saturated, as {} must be; that counts as equal.",
                                     counted(count, "sample"), outputIsNarrow ? "output" : "reference",
                                     nameOf(narrow)));
}

}  // namespace

Alignment align(const Image& output, const Image& reference, const Image& again) {
  requireSameShape(output.layout(), reference.layout(), "the reference");
  PixelType type = commonType(output.type(), reference.type());
  if (!again.empty()) {
    requireSameShape(output.layout(), again.layout(), "the second output");
    type = commonType(type, again.type());
  }
  Alignment images{convertTo(output, type), referenceFor(output, reference, type),
                   again.empty() ? again : convertTo(again, type)};
  if (output.type() == reference.type()) return images;
  images.notes.push_back(
      fmt::format("The output is {} and the reference {}. Values are compared, not rescaled.",
                  nameOf(output.type()), nameOf(reference.type())));
  if (const PixelType narrow = std::min(output.type(), reference.type()); narrow <= PixelType::U16)
    excuseSaturation(images, narrow, narrow == output.type());
  return images;
}

}  // namespace seamscope
