#include "core/array/image.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace seamscope {

std::string_view nameOf(PixelType type) {
  constexpr std::array<std::string_view, 5> names{"u8", "u16", "i32", "f32", "f64"};
  return names.at(static_cast<std::size_t>(type));
}

Image::Image(Layout layout)
    : layout_(layout), pixels_(new std::byte[layout.bytes()], std::default_delete<std::byte[]>()) {}

Image::Image(Layout layout, std::shared_ptr<std::byte> pixels)
    : layout_(layout), pixels_(std::move(pixels)) {}

Image Image::inSlices(int slices) const {
  Image volume = *this;
  volume.slices_ = height() % slices == 0 ? slices : 1;
  return volume;
}

Image Image::fromHalves(bool are) const {
  Image marked = *this;
  marked.fromHalves_ = are;
  return marked;
}

double Image::at(int x, int y, int channel) const {
  const std::size_t index = static_cast<std::size_t>(x) * channels() + channel;
  return visitType(type(), [&](auto sample) { return static_cast<double>(row<decltype(sample)>(y)[index]); });
}

std::string describe(const Layout& layout) {
  const char* colour = layout.channels == 1 ? "grey" : layout.channels == 3 ? "RGB" : "RGBA";
  return fmt::format("{}×{} {} {}", layout.width, layout.height, colour, nameOf(layout.type));
}

std::string describe(const Image& image) {
  std::string text = describe(image.slice());
  return image.slices() == 1 ? text : text.insert(text.find(' '), fmt::format("×{}", image.slices()));
}

}  // namespace seamscope
