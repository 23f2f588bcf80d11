#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "core/array/layout.hpp"

namespace seamscope {

/// Pixels in host memory, in packed rows. Copies share the pixels, so an image is filled by whoever makes it
/// and never changed afterwards; it can then cross threads, and its address is its identity.
class Image {
 public:
  Image() = default;
  /// The pixels are not initialised.
  explicit Image(Layout layout);
  Image(Layout layout, std::shared_ptr<std::byte> pixels);

  bool empty() const { return !pixels_; }
  const Layout& layout() const { return layout_; }
  int width() const { return layout_.width; }
  int height() const { return layout_.height; }
  int channels() const { return layout_.channels; }
  PixelType type() const { return layout_.type; }

  /// Above 1 it is a volume, whose slices are equally high and lie one below the other.
  int slices() const { return slices_; }
  /// Of one slice.
  Layout slice() const { return {width(), height() / slices_, channels(), type()}; }
  /// The same pixels as a volume, or as a plain image if the rows cannot be divided so.
  Image inSlices(int slices) const;

  /// Whether its floats were stored with 16 bits, and so are no more exact than that.
  bool isFromHalves() const { return fromHalves_; }
  Image fromHalves(bool are) const;

  std::byte* data() { return pixels_.get(); }
  const std::byte* data() const { return pixels_.get(); }
  const std::shared_ptr<std::byte>& memory() const { return pixels_; }

  template <typename Sample>
  Sample* row(int y) {
    return reinterpret_cast<Sample*>(data() + layout_.rowBytes() * y);
  }
  template <typename Sample>
  const Sample* row(int y) const {
    return reinterpret_cast<const Sample*>(data() + layout_.rowBytes() * y);
  }

  /// One sample, whatever the type. Too slow for loops over an image.
  double at(int x, int y, int channel = 0) const;

  bool isSameAs(const Image& other) const { return pixels_ == other.pixels_; }

 private:
  Layout layout_;
  std::shared_ptr<std::byte> pixels_;
  int slices_ = 1;
  bool fromHalves_ = false;
};

/// "640×427 RGB u8".
std::string describe(const Layout& layout);
/// The same, or for a volume "64×48×20 grey f32".
std::string describe(const Image& image);

}  // namespace seamscope
