#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/files/codecs.hpp"
#include "core/files/samples.hpp"

namespace seamscope::files {
namespace {

using Shape = std::vector<std::uint64_t>;

constexpr const char* damagedHeader = "the header is damaged";

std::string readHeader(File& file) {
  const std::uint32_t version = fieldAt(file.read(8), 6, 1);
  if (version < 1 || version > 3) throw Error(fmt::format("format version {} is not supported", version));
  return file.read(fieldAt(file.read(version == 1 ? 2 : 4), 0, 4));
}

/// The header is a Python dictionary; this is its text from the key's value onwards.
std::string_view valueOf(std::string_view header, std::string_view key) {
  const std::size_t start = header.find_first_not_of(": ", header.find(':', header.find(key)));
  if (start == std::string_view::npos) throw Error(damagedHeader);
  return header.substr(start);
}

/// A dtype reads like "<f4": byte order, kind, bytes.
std::string dtypeOf(std::string_view header) {
  const std::string_view value = valueOf(header, "descr");
  if (value.front() == '[') throw Error("its dtype is structured; save one field, as in array['name']");
  std::string dtype(value.substr(1, value.find(value.front(), 1) - 1));
  const auto isInvisible = [](char character) { return character < ' '; };
  if (dtype.size() < 2 || std::any_of(dtype.begin(), dtype.end(), isInvisible)) throw Error(damagedHeader);
  return dtype;
}

StoredType storedTypeOf(const std::string& dtype) {
  const StoredType type{dtype[1] == 'b' ? 'u' : dtype[1], std::atoi(dtype.c_str() + 2)};
  if ((type.kind == 'u' || type.kind == 'i' || type.kind == 'f') && type.isSupported()) return type;
  if (type.kind == 'c') {
    throw Error(fmt::format("its dtype '{}' is complex; save abs(array) or array.real", dtype));
  }
  throw Error(fmt::format("its dtype '{}' {}; save array.astype('float64')", dtype,
                          type.kind == 'O' ? "holds Python objects" : "is not supported"));
}

Shape shapeOf(std::string_view header) {
  const std::string_view value = valueOf(header, "shape");
  if (value.front() != '(') throw Error(damagedHeader);
  std::istringstream sizes(std::string(value.substr(1, value.find(')') - 1)));
  Shape shape;
  for (std::string size; std::getline(sizes >> std::ws, size, ',');) {
    shape.push_back(std::strtoull(size.c_str(), nullptr, 10));
  }
  return shape;
}

void checkShape(const Shape& shape) {
  const auto isChannels = [](std::uint64_t size) { return size == 1 || size == 3 || size == 4; };
  if (shape.size() == 2 || (shape.size() == 3 && isChannels(shape[2]))) return;
  const char* advice = "save one plane, as in array[0] or array[:, :, 0]";
  if (shape.size() < 2) advice = "save array.reshape(height, width)";
  if (shape.size() > 3) advice = "save one image of the batch, as in array[0]";
  if (shape.size() == 3 && isChannels(shape[0]))
    advice = "with channels first, save array.transpose(1, 2, 0)";
  throw Error(fmt::format("its shape ({}{}) is not height × width with 1, 3 or 4 channels last; {}",
                          fmt::join(shape, ", "), shape.size() == 1 ? "," : "", advice));
}

/// Fortran order holds one channel after another, each column by column.
void readColumns(File& file, cv::Mat& samples) {
  cv::Mat columns(samples.cols, samples.rows, samples.depth());
  for (int channel = 0; channel < samples.channels(); ++channel) {
    file.read(columns.data, columns.total() * columns.elemSize());
    cv::insertChannel(columns.t(), samples, channel);
  }
}

}  // namespace

LoadedImage readNpy(File& file) {
  const std::string header = readHeader(file);
  const std::string dtype = dtypeOf(header);
  const StoredType type = storedTypeOf(dtype);
  const Shape shape = shapeOf(header);
  checkShape(shape);
  checkSize(shape[1], shape[0]);
  const int channels = shape.size() == 3 ? static_cast<int>(shape[2]) : 1;
  const std::uint64_t bytes = shape[0] * shape[1] * channels * type.bytes;
  file.expectRemaining(bytes);

  cv::Mat samples = allocateSamples(shape[1], shape[0], channels, type);
  if (valueOf(header, "fortran_order").starts_with("True")) {
    readColumns(file, samples);
  } else {
    file.read(samples.data, bytes);
  }
  if (dtype.front() == '>') swapByteOrder(samples);
  return toImage(std::move(samples), type);
}

void writeNpy(File& file, const Image& image) {
  const std::string dictionary =
      fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}, {}{}), }}",
                  nameOf(image.type()).front(), sampleBytes(image.type()), image.height(), image.width(),
                  image.channels() == 1 ? "" : fmt::format(", {}", image.channels()));
  // Version 1.0 and a dictionary padded to 118 bytes, so that the samples start at a multiple of 64.
  const std::string header =
      std::string("\x93NUMPY\x01\x00\x76\x00", 10) + fmt::format("{:117}\n", dictionary);
  file.write(header.data(), header.size());
  file.write(image.data(), image.layout().bytes());
}

}  // namespace seamscope::files
