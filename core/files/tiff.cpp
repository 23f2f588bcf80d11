#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "core/array/convert.hpp"
#include "core/files/array_shape.hpp"
#include "core/files/codecs.hpp"
#include "core/files/file.hpp"
#include "core/files/samples.hpp"
#include "core/support/text.hpp"

namespace seamscope::files {
namespace {

/// An open TIFF that keeps libtiff's latest complaint instead of printing it.
class TiffHandle {
 public:
  TiffHandle(const File& file, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), remember, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), remember, this);
    errno = 0;
    tiff_.reset(TIFFOpenExt(file.path().c_str(), mode, options.get()));
    check(tiff_ != nullptr);
    complaint_ = {};  // so far only about tags that libtiff does not know, or has repaired
  }
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  TIFF* get() const { return tiff_.get(); }
  std::string complaint() const { return complaint_.data(); }

  /// Returns false at the last page.
  bool nextPage() {
    if (TIFFLastDirectory(get()) != 0) return false;
    check(TIFFReadDirectory(get()) == 1);
    complaint_ = {};
    return true;
  }

  /// `Value` must be the type that libtiff documents for the tag.
  template <typename Value>
  Value field(std::uint32_t tag, Value absent = 0) const {
    TIFFGetField(get(), tag, &absent);
    return absent;
  }

  /// Throws the cause unless the libtiff call succeeded.
  void check(bool succeeded) const {
    if (succeeded) return;
    if (errno == ENOMEM) throw std::bad_alloc();
    throwIfDiskFailed();
    throw Error("the file is truncated, damaged or of an unsupported kind (" + complaint() + ")");
  }

 private:
  static int remember(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                      va_list arguments) {
    auto& complaint = static_cast<TiffHandle*>(handle)->complaint_;
    std::vsnprintf(complaint.data(), complaint.size(), format, arguments);
    return 1;
  }

  std::array<char, 200> complaint_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

struct Page {
  const TiffHandle& tiff;
  std::uint32_t width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  std::uint32_t height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  int channels = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  int format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  int photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  bool isPlanar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  StoredType type{format == SAMPLEFORMAT_IEEEFP ? 'f'
                  : format == SAMPLEFORMAT_INT  ? 'i'
                                                : 'u',
                  (bits + 7) / 8};
};

/// Copies `count` samples to every `stride`th place. Under 8 bits they span 0–255, as in a PNG.
void unpackRow(const uchar* from, uchar* to, std::size_t count, std::size_t stride, const Page& page) {
  const std::size_t bytes = page.type.bytes;
  if (page.bits % 8 == 0) {
    const std::size_t run = stride == 1 ? count : 1;
    for (std::size_t i = 0; i < count; i += run)
      std::memcpy(to + i * stride * bytes, from + i * bytes, run * bytes);
    return;
  }
  for (std::size_t i = 0, bit = 0; i < count; ++i) {
    int value = 0;
    for (; bit < (i + 1) * page.bits; ++bit) value = (value << 1) | ((from[bit / 8] >> (7 - bit % 8)) & 1);
    if (page.bits < 8) value = value * 255 / ((1 << page.bits) - 1);
    std::memcpy(to + i * stride * bytes, &value, bytes);
  }
}

/// A strip is treated as a tile as wide as the image.
cv::Mat readTiles(const Page& page) {
  TIFF* const tiff = page.tiff.get();
  const bool isTiled = TIFFIsTiled(tiff) != 0;
  const std::size_t tileWidth = page.tiff.field(TIFFTAG_TILEWIDTH, page.width);
  const std::size_t tileHeight =
      page.tiff.field(isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, page.height);
  const int planes = page.isPlanar ? page.channels : 1;
  const std::size_t rowBytes = (tileWidth * (page.channels / planes) * page.bits + 7) / 8;
  const tmsize_t tileBytes = isTiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
  page.tiff.check(tileBytes > 0);

  cv::Mat samples = allocateSamples(page.width, page.height, page.channels, page.type);
  const auto tile = std::make_unique_for_overwrite<uchar[]>(tileBytes);
  const auto read = isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::uint32_t index = 0;
  for (int plane = 0; plane < planes; ++plane) {
    for (std::size_t top = 0; top < page.height; top += tileHeight) {
      for (std::size_t left = 0; left < page.width; left += tileWidth) {
        const std::size_t rows = std::min(tileHeight, page.height - top);
        const std::size_t count = std::min(tileWidth, page.width - left) * (page.channels / planes);
        page.tiff.check(read(tiff, index++, tile.get(), tileBytes) >= static_cast<tmsize_t>(rows * rowBytes));
        uchar* const corner =
            samples.ptr(static_cast<int>(top), static_cast<int>(left)) + plane * page.type.bytes;
        for (std::size_t y = 0; y < rows; ++y) {
          unpackRow(&tile[y * rowBytes], corner + y * samples.step, count, planes, page);
        }
      }
    }
  }
  return samples;
}

LoadedImage readGreyOrRgb(const Page& page) {
  const bool isInverted = page.photometric == PHOTOMETRIC_MINISWHITE;
  const bool isNarrowUnsigned = page.type.kind == 'u' && page.bits <= 16;
  if (page.format > SAMPLEFORMAT_VOID) throw Error("complex samples are not supported");
  if (page.channels > 4) throw Error(fmt::format("it has {} channels, and the limit is 4", page.channels));
  if (!page.type.isSupported() || (page.bits % 8 != 0 && !isNarrowUnsigned)) {
    throw Error(fmt::format("its {}-bit samples are not supported", page.bits));
  }
  cv::Mat samples = readTiles(page);
  if (isInverted && isNarrowUnsigned)
    cv::bitwise_xor(samples, cv::Scalar((1 << std::max(page.bits, 8)) - 1), samples);
  LoadedImage loaded = toImage(std::move(samples), page.type, page.orientation);
  if (isInverted && !isNarrowUnsigned)
    loaded.notes.emplace_back("The TIFF takes 0 for white; its values were kept.");
  return loaded;
}

/// Palettes, YCbCr, CMYK and Lab, which libtiff converts.
LoadedImage readOtherColours(const Page& page) {
  cv::Mat samples = allocateSamples(page.width, page.height, 4, {'u', 1});
  // Asked for the file's own orientation, libtiff flips nothing; it could not transpose.
  page.tiff.check(TIFFReadRGBAImageOriented(page.tiff.get(), page.width, page.height,
                                            samples.ptr<std::uint32_t>(), page.orientation, 1) != 0);
  samples = pickChannels(samples, {0, 1, 2});
  LoadedImage loaded{toImage(std::move(samples), page.orientation)};
  if (page.bits > 8 || (page.photometric != PHOTOMETRIC_PALETTE && page.photometric != PHOTOMETRIC_YCBCR)) {
    loaded.notes.emplace_back("The colours were converted to 8-bit RGB without a colour profile.");
  }
  if (page.channels == 2 || page.channels > 4) loaded.notes.emplace_back("Alpha was not read.");
  return loaded;
}

LoadedImage readPage(const TiffHandle& tiff) {
  const Page page{tiff};
  LoadedImage loaded = page.photometric <= PHOTOMETRIC_RGB ? readGreyOrRgb(page) : readOtherColours(page);
  if (!tiff.complaint().empty()) {
    loaded.notes.push_back(fmt::format("The TIFF may be damaged ({}).", tiff.complaint()));
  }
  return loaded;
}

std::string pageText(const Page& page) {
  return fmt::format("{}×{} with {} of {}{}", page.width, page.height, counted(page.channels, "channel"),
                     page.type.kind, page.bits);
}

Image stackedPages(const std::vector<Image>& pages) {
  Layout layout = pages.front().layout();
  // Wide integers become f64 only in those pages where one of them does not fit i32.
  for (const Image& page : pages) layout.type = std::max(layout.type, page.type());
  const std::size_t pageBytes = layout.bytes();
  layout.height *= static_cast<int>(pages.size());
  Image volume(layout);
  for (std::size_t index = 0; index < pages.size(); ++index)
    std::memcpy(volume.data() + index * pageBytes, convertTo(pages[index], layout.type).data(), pageBytes);
  return volume;
}

LoadedImage readVolume(TiffHandle& tiff) {
  const Page first{tiff};
  const std::uint64_t statedPages = TIFFNumberOfDirectories(tiff.get());
  checkSize(first.width, first.height * statedPages);
  std::vector<Image> pages;
  std::vector<std::string> notes;
  do {
    const Page page{tiff};
    if (pageText(page) != pageText(first) || page.photometric != first.photometric ||
        page.orientation != first.orientation) {
      throw Error(
          fmt::format("page {} is {} and page 1 is {}; the slices of a volume must agree in those, and in "
                      "their colours and orientation",
                      pages.size() + 1, pageText(page), pageText(first)));
    }
    const LoadedImage loaded = readPage(tiff);
    pages.push_back(loaded.image);
    for (const std::string& note : loaded.notes) {
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
  } while (tiff.nextPage());
  if (pages.size() > 1) notes.push_back(stackedNote(pages[0].width(), pages[0].height(), pages.size()));
  return {stackedPages(pages).inSlices(static_cast<int>(pages.size())).fromHalves(pages[0].isFromHalves()),
          notes};
}

}  // namespace

LoadedImage readTiff(File& file, const ReadRequest& request) {
  TiffHandle tiff(file, "rm");  // not mapped: a file that is rewritten meanwhile would raise SIGBUS
  if (request.axes == Axes::Dhw) return readVolume(tiff);
  LoadedImage loaded = readPage(tiff);
  if (TIFFLastDirectory(tiff.get()) == 0) loaded.notes.emplace_back("Only the TIFF's first page was read.");
  return loaded;
}

void writeTiff(File& file, const Image& image) {
  constexpr std::size_t classicTiffBytes = 4'000'000'000;
  const TiffHandle tiff(file, image.layout().bytes() < classicTiffBytes ? "w" : "w8");
  const auto set = [&](std::uint32_t tag, auto... values) {
    tiff.check(TIFFSetField(tiff.get(), tag, values...) == 1);
  };
  const int integerFormat = image.type() == PixelType::I32 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
  const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
  set(TIFFTAG_IMAGEWIDTH, image.width());
  set(TIFFTAG_IMAGELENGTH, image.height());
  set(TIFFTAG_SAMPLESPERPIXEL, image.channels());
  set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sampleBytes(image.type())));
  set(TIFFTAG_SAMPLEFORMAT, isFloat(image.type()) ? SAMPLEFORMAT_IEEEFP : integerFormat);
  set(TIFFTAG_PHOTOMETRIC, image.channels() == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
  if (image.channels() == 4) set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
  for (int y = 0; y < image.height(); ++y) {
    // libtiff changes the row only to swap bytes or apply a predictor, and does neither here.
    tiff.check(TIFFWriteScanline(tiff.get(), const_cast<std::byte*>(image.row<std::byte>(y)), y, 0) == 1);
  }
  tiff.check(TIFFFlush(tiff.get()) == 1);
}

}  // namespace seamscope::files
