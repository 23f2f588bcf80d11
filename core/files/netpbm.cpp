#include <cctype>
#include <charconv>

#include "core/files/codecs.hpp"
#include "core/files/samples.hpp"

namespace seamscope::files {
namespace {

/// The next character, with a comment taken as the line end that closes it.
int nextCharacter(File& file) {
  int character = getc_unlocked(file.stream());
  if (character != '#') return character;
  while (character != '\n' && character != '\r' && character != EOF) character = getc_unlocked(file.stream());
  return character;
}

char nextVisibleCharacter(File& file) {
  int character = nextCharacter(file);
  while (std::isspace(character) != 0) character = nextCharacter(file);
  if (character == EOF) throw Error(truncated);
  return static_cast<char>(character);
}

/// Also takes the one space that follows the number.
template <typename Number>
Number nextNumber(File& file) {
  constexpr std::size_t longestNumber = 64;
  std::string word(1, nextVisibleCharacter(file));
  for (int next = 0; word.size() < longestNumber && std::isgraph(next = nextCharacter(file)) != 0;) {
    word += static_cast<char>(next);
  }
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || *end != '\0') throw Error("the file is damaged (a number is not valid)");
  return number;
}

template <typename Sample>
void readText(File& file, cv::Mat& samples) {
  for (Sample& sample : cv::Mat_<Sample>(samples.reshape(1))) sample = nextNumber<Sample>(file);
}

/// In a bitmap 1 is black.
void readBits(File& file, cv::Mat& samples, bool isText) {
  std::vector<std::uint8_t> packed((samples.cols + 7) / 8);
  for (int y = 0; y < samples.rows; ++y) {
    if (!isText) file.read(packed.data(), packed.size());
    for (int x = 0; x < samples.cols; ++x) {
      const int bit = isText ? nextVisibleCharacter(file) - '0' : (packed[x / 8] >> (7 - x % 8)) & 1;
      if (bit != 0 && bit != 1) throw Error("the file is damaged (a pixel is neither 0 nor 1)");
      samples.ptr(y)[x] = bit == 1 ? 0 : 255;
    }
  }
}

cv::Mat readBinary(File& file, std::uint64_t width, std::uint64_t height, int channels, StoredType type,
                   bool bigEndian) {
  const std::uint64_t bytes = width * height * channels * type.bytes;
  file.expectRemaining(bytes);
  cv::Mat samples = allocateSamples(width, height, channels, type);
  file.read(samples.data, bytes);
  if (bigEndian) swapByteOrder(samples);
  return samples;
}

}  // namespace

LoadedImage readNetpbm(File& file) {
  const char variant = file.read(2)[1];
  const auto isOneOf = [&](std::string_view variants) { return variants.find(variant) != variants.npos; };
  const int channels = isOneOf("36F") ? 3 : 1;
  const auto width = nextNumber<std::uint64_t>(file);
  const auto height = nextNumber<std::uint64_t>(file);
  checkSize(width, height);

  if (isOneOf("fF")) {
    constexpr int bottomRowFirst = 4;
    const bool bigEndian = nextNumber<double>(file) > 0;
    return {toImage(readBinary(file, width, height, channels, {'f', 4}, bigEndian), bottomRowFirst)};
  }
  const bool isBitmap = isOneOf("14");
  const bool isWide = !isBitmap && nextNumber<std::uint16_t>(file) > 255;
  const StoredType type{'u', isWide ? 2 : 1};
  if (isOneOf("56")) return {toImage(readBinary(file, width, height, channels, type, isWide))};

  cv::Mat samples = allocateSamples(width, height, channels, type);
  if (isBitmap) {
    readBits(file, samples, variant == '1');
  } else if (isWide) {
    readText<std::uint16_t>(file, samples);
  } else {
    readText<std::uint8_t>(file, samples);
  }
  return {toImage(samples)};
}

}  // namespace seamscope::files
