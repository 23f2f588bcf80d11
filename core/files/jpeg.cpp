#include <fmt/core.h>

#include <array>
#include <cstdio>

// libjpeg's headers need FILE, and this order.
#include <jpeglib.h>

#include <jerror.h>

#include "core/files/codecs.hpp"
#include "core/files/samples.hpp"

namespace seamscope::files {
namespace {

// libjpeg's handler must not return. An exception unwinds its C frames, where longjmp would skip destructors.
[[noreturn]] void fail(j_common_ptr jpeg) {
  if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (jpeg->err->msg_code == JWRN_JPEG_EOF) throw Error(truncated);
  if (jpeg->err->msg_code == JERR_IMAGE_TOO_BIG) {
    checkSize(reinterpret_cast<j_decompress_ptr>(jpeg)->image_width,
              reinterpret_cast<j_decompress_ptr>(jpeg)->image_height);
  }
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  throw Error(fmt::format("the file is damaged or of an unsupported kind ({})", message.data()));
}

// After these warnings libjpeg carries on and invents the pixels it lacks.
void failIfPixelsAreLost(j_common_ptr jpeg, int /*level*/) {
  for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC}) {
    if (jpeg->err->msg_code == code) fail(jpeg);
  }
  // Some cameras pad whole pictures, so this alone is no reason to refuse.
  if (jpeg->err->msg_code == JWRN_EXTRANEOUS_DATA) ++jpeg->err->num_warnings;
}

int orientationOf(const jpeg_decompress_struct& jpeg) {
  for (const jpeg_marker_struct* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view contents(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (contents.starts_with("Exif")) return exifOrientation(contents);
  }
  return 1;
}

/// JPEG stores the inks inverted: 255 is bare paper.
cv::Mat inksToRgb(const cv::Mat& inks) {
  cv::Mat rgb = pickChannels(inks, {0, 1, 2});
  cv::multiply(rgb, pickChannels(inks, {3, 3, 3}), rgb, 1.0 / 255);
  return rgb;
}

}  // namespace

LoadedImage readJpeg(File& file) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors)};
  errors.error_exit = fail;
  errors.emit_message = failIfPixelsAreLost;
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&jpeg,
                                                                                  jpeg_destroy_decompress);
  jpeg_create_decompress(&jpeg);
  jpeg_stdio_src(&jpeg, file.stream());
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);
  const int orientation = orientationOf(jpeg);
  if (jpeg.out_color_space == JCS_UNKNOWN) throw Error("its colours are neither grey, RGB nor CMYK");

  cv::Mat samples = allocateSamples(jpeg.image_width, jpeg.image_height, jpeg.num_components, {'u', 1});
  jpeg_start_decompress(&jpeg);
  for (int y = 0; y < samples.rows; ++y) {
    JSAMPROW row = samples.ptr(y);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_decompress(&jpeg);

  std::vector<std::string> notes;
  if (errors.num_warnings > 0) notes.emplace_back("The JPEG holds stray bytes, so it may be damaged.");
  if (jpeg.out_color_space == JCS_CMYK) {
    samples = inksToRgb(samples);
    notes.emplace_back("CMYK was converted to RGB without a colour profile.");
  }
  return {toImage(std::move(samples), orientation), notes};
}

}  // namespace seamscope::files
