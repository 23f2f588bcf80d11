#pragma once

#include <tiffio.h>

#include <array>
#include <memory>
#include <string>

#include "core/files/file.hpp"

namespace seamscope::files {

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

}  // namespace seamscope::files
