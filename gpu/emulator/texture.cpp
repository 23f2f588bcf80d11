#include "gpu/emulator/texture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "gpu/emulator/seeded_scheduler.hpp"
#include "gpu/emulator/stopping.hpp"
#include "gpu/emulator/watcher.hpp"
#include "gpu/language/services.hpp"

namespace seamscope::emulator {
namespace {

/// The one or two texels along an axis that a coordinate needs. An index of -1 stands for the border.
struct Taps {
  std::array<std::int64_t, 2> index{};
  std::array<double, 2> weight{1, 0};
};

[[gnu::always_inline]] inline std::int64_t texelAt(double place, double size, Sampling::Outside outside) {
  using enum Sampling::Outside;
  if (place >= 0 && place < size) return static_cast<std::int64_t>(place);
  if (outside == Border) return -1;
  if (outside == Wrap || outside == Mirror) {
    const double period = outside == Wrap ? size : 2 * size;
    place -= period * std::floor(place / period);
    if (place >= size) place = period - 1 - place;
  }
  return place > 0 ? static_cast<std::int64_t>(std::min(place, size - 1)) : 0;
}

[[gnu::always_inline]] inline Taps tapsOf(const Texture& texture, int axis, double place) {
  using enum Sampling::Outside;
  const auto size = static_cast<double>(texture.size[axis]);
  if (texture.indexed) return {{texelAt(place, size, Border)}};
  if (axis >= texture.axes) return {{texelAt(place, size, Clamp)}};
  if (std::isnan(place)) place = 0;  // as on a GPU
  // Wrapping and mirroring need normalized coordinates; without them a GPU clamps.
  const Sampling::Outside asked = texture.outside[axis];
  const Sampling::Outside outside = texture.sampling.normalized || asked == Border ? asked : Clamp;
  if (texture.sampling.normalized) place = static_cast<float>(place * size);
  if (!texture.sampling.linear)
    return {{texelAt(place >= 0 && place < size ? place : std::floor(place), size, outside)}};

  // Texels' centres are at halves, and the hardware's weights have eight bits.
  const double first = std::floor(place - 0.5);
  const double share = std::floor((place - 0.5 - first) * 256 + 0.5) / 256;
  return {{texelAt(first, size, outside), texelAt(first + 1, size, outside)}, {1 - share, share}};
}

template <typename Sample>
double load(const std::byte* address, bool unitRange) {
  Sample sample{};
  std::memcpy(&sample, address, sizeof sample);
  const auto value = static_cast<double>(sample);
  return unitRange ? std::max(value / std::numeric_limits<Sample>::max(), -1.0) : value;
}

double loadHalf(const std::byte* address) {
  const auto bits = static_cast<int>(load<std::uint16_t>(address, false));
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

double sampleAt(const std::byte* address, const Texture& texture) {
  const std::size_t bytes = texture.element.bytes;
  if (texture.element.kind == ElementType::Kind::Real)
    return bytes == 4   ? load<float>(address, false)
           : bytes == 2 ? loadHalf(address)
                        : load<double>(address, false);
  const bool isSigned = texture.element.kind == ElementType::Kind::Signed;
  return (bytes == 1 ? (isSigned ? load<std::int8_t> : load<std::uint8_t>)
          : bytes == 2
              ? (isSigned ? load<std::int16_t> : load<std::uint16_t>)
              : (isSigned ? load<std::int32_t> : load<std::uint32_t>))(address, texture.sampling.unitRange);
}

void addTexel(const Texture& texture, const std::array<std::int64_t, 3>& index, double weight, double* lanes,
              const void* site) {
  const auto [kind, bytes, count] = texture.element;
  if ((index[0] | index[1] | index[2]) < 0) {
    for (std::size_t lane = 0; lane < count; ++lane) lanes[lane] += weight * texture.border[lane];
    return;
  }
  const std::byte* texel =
      texture.data + index[0] * texture.step[0] + index[1] * texture.step[1] + index[2] * texture.step[2];
  Watcher* watcher = Watcher::active;
  if (watcher != nullptr && !(bytes * count == 4 && watcher->passQuickly<4, false>(texel, site)))
    watcher->access(texel, bytes * count, 1, Access::Read, site);
  SeededScheduler::beforeAccess(texel, bytes * count, false, site);
  for (std::size_t lane = 0; lane < count; ++lane)
    lanes[lane] += weight * sampleAt(texel + lane * bytes, texture);
}

}  // namespace

Texture::Texture(const DeviceImage& image, const Sampling& how)
    : data(image.data),
      element{isFloat(image.layout.type)            ? ElementType::Kind::Real
              : image.layout.type == PixelType::I32 ? ElementType::Kind::Signed
                                                    : ElementType::Kind::Unsigned,
              sampleBytes(image.layout.type), static_cast<std::size_t>(image.layout.channels)},
      size{static_cast<std::size_t>(image.layout.width), static_cast<std::size_t>(image.layout.height), 1},
      step{image.layout.pixelBytes(), image.pitch},
      sampling(how),
      outside{how.outside[0], how.outside[1]} {}

std::uint64_t Texture::object() const {
  return reinterpret_cast<std::uintptr_t>(this);
}

void fetchTexel(unsigned long long texture, double x, double y, double z, double* fourLanes) {
  const auto& source = *std::bit_cast<const Texture*>(texture);
  const void* site = lastSite = __builtin_return_address(0);
  std::fill_n(fourLanes, 4, 0);
  const Taps across = tapsOf(source, 0, x);
  const Taps down = tapsOf(source, 1, y);
  const Taps deep = source.size[2] == 1 && source.axes < 3 ? Taps() : tapsOf(source, 2, z);
  for (int corner = 0; corner < (source.sampling.linear ? 1 << source.axes : 1); ++corner) {
    const int right = corner & 1;
    const int lower = corner >> 1 & 1;
    const int back = corner >> 2;
    const double weight = across.weight[right] * down.weight[lower] * deep.weight[back];
    if (weight != 0)
      addTexel(source, {across.index[right], down.index[lower], deep.index[back]}, weight, fourLanes, site);
  }
}

void* surfaceCell(unsigned long long surface, int xBytes, int y, int z, int bytes, SurfaceBoundary boundary) {
  const auto& target = *std::bit_cast<const Texture*>(surface);
  lastSite = __builtin_return_address(0);
  const std::array wanted{xBytes, y, z};
  const std::array last{static_cast<int>(target.size[0] * target.step[0]) - bytes,
                        static_cast<int>(target.size[1]) - 1, static_cast<int>(target.size[2]) - 1};
  if (xBytes % bytes != 0)
    stopKernel(Fault::Kind::MisalignedAddress, "used a surface at a misaligned byte", lastSite);
  std::array<int, 3> cell{};
  for (std::size_t axis = 0; axis < cell.size(); ++axis)
    cell[axis] = std::max(0, std::min(wanted[axis], last[axis]));
  if (cell != wanted && boundary == SurfaceBoundary::Trap)
    stopKernel(Fault::Kind::IllegalAddress, "used a surface outside its array", lastSite);
  if (cell != wanted && boundary == SurfaceBoundary::Zero) return nullptr;
  return target.data + cell[0] + cell[1] * target.step[1] + cell[2] * target.step[2];
}

BoundLaunch withTextures(const BoundLaunch& launch, std::list<Texture>& textures) {
  return launch.linked([&](const DeviceImage& image, const Sampling& sampling) {
    return textures.emplace_back(image, sampling).object();
  });
}

}  // namespace seamscope::emulator
