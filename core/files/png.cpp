#include <fmt/core.h>
#include <png.h>

#include "core/files/codecs.hpp"
#include "core/files/samples.hpp"

namespace seamscope::files {
namespace {

// libpng's handler must not return. An exception unwinds its C frames, where longjmp would skip destructors.
[[noreturn]] void fail(png_structp /*png*/, png_const_charp message) {
  if (std::string_view(message).ends_with("memory")) throw std::bad_alloc();
  throw Error(fmt::format("the file is damaged ({})", message));
}

// Warnings are about colour profiles and other chunks that hold no pixels.
void ignoreWarning(png_structp /*png*/, png_const_charp /*message*/) {}

void readBytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<File*>(png_get_io_ptr(png))->read(bytes, count);
}

struct Decoder {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignoreWarning);
  png_infop info = png_create_info_struct(png);

  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
};

int orientationOf(png_structp png, png_infop info) {
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  png_get_eXIf_1(png, info, &size, &exif);
  return exifOrientation({reinterpret_cast<const char*>(exif), size});
}

}  // namespace

LoadedImage readPng(File& file) {
  const Decoder decoder;
  const auto [png, info] = std::pair(decoder.png, decoder.info);
  if (info == nullptr) throw std::bad_alloc();
  png_set_read_fn(png, &file, readBytes);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info(png, info);
  const png_uint_32 width = png_get_image_width(png, info);
  const png_uint_32 height = png_get_image_height(png, info);
  checkSize(width, height);

  png_set_expand(png);  // palettes to RGB, fewer than 8 bits to 8, a transparent colour to alpha
  png_set_swap(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  cv::Mat samples =
      allocateSamples(width, height, png_get_channels(png, info), {'u', png_get_bit_depth(png, info) / 8});
  for (int pass = 0; pass < passes; ++pass) {
    for (int y = 0; y < samples.rows; ++y) png_read_row(png, samples.ptr(y), nullptr);
  }
  png_read_end(png, info);
  return {toImage(std::move(samples), orientationOf(png, info))};
}

}  // namespace seamscope::files
