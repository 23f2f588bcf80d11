#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/support/parallel.hpp"

// Only arithmetic and square roots are used: sin and exp round differently from one C library to the next.
namespace seamscope::painting {

constexpr int width = 587;
constexpr int height = 683;
constexpr int waterline = 452;

struct Colour {
  float red = 0, green = 0, blue = 0;
  Colour operator+(Colour other) const { return {red + other.red, green + other.green, blue + other.blue}; }
  Colour operator*(Colour tint) const { return {red * tint.red, green * tint.green, blue * tint.blue}; }
  Colour operator*(float gain) const { return {red * gain, green * gain, blue * gain}; }
};
using Canvas = std::vector<std::vector<Colour>>;

template <typename Value>
Value mix(Value from, Value to, float share) {
  return from * (1 - share) + to * share;
}

/// Eases from 0 at `from` to 1 at `to`, which may come in either order.
inline float fade(float from, float to, float value) {
  const float share = std::min(std::max((value - from) * (1 / (to - from)), 0.F), 1.F);
  return share * share * (3 - 2 * share);
}

/// How much of a pixel a shape covers when its centre is `depth` pixels inside.
inline float coverage(float depth) {
  return std::clamp(depth + 0.5F, 0.F, 1.F);
}

/// A fixed value in [-1, 1) for each pair.
constexpr float scatter(int first, int second) {
  std::uint32_t bits = (first + 7919U) * 0x6C8E9CF5U + second * 0x3D4D51CBU;
  bits = (bits ^ bits >> 15) * 0x5B3A97D3U;
  bits = (bits ^ bits >> 14) * 0x71C4E2A9U;
  return static_cast<float>(bits >> 8) / (1 << 23) - 1;
}

/// Looking values up is quicker than hashing them.
inline constexpr auto lattice = [] {
  std::array<std::array<float, 128>, 128> values{};
  for (int cell = 0; cell < 128 * 128; ++cell)
    values[cell / 128][cell % 128] = scatter(cell % 128 - 64, cell / 128 - 64);
  return values;
}();

/// Smooth, in [-1, 1], with features about one unit wide. Coordinates must be above -8192.
inline float noise(float x, float y) {
  const int left = static_cast<int>(x + 8192.0) - 8192, top = static_cast<int>(y + 8192.0) - 8192;
  const auto ease = [](float share) { return share * share * (3 - 2 * share); };
  const float across = ease(x - static_cast<float>(left));
  const auto at = [](int column, int row) { return lattice[(row + 64) & 127][(column + 64) & 127]; };
  return mix(mix(at(left, top), at(left + 1, top), across),
             mix(at(left, top + 1), at(left + 1, top + 1), across), ease(y - static_cast<float>(top)));
}

/// Each octave is turned against the last, so that no lattice shows.
inline float fractal(float x, float y, int octaves) {
  float sum = 0, strength = 1;
  for (; octaves > 0; --octaves, strength /= 2) {
    sum += strength * noise(x, y);
    y = 1.1F * std::exchange(x, 1.7F * x - 1.1F * y + 5) + 1.7F * y;
  }
  return sum;
}

/// In pieces smaller than those of `parallelRows`, because the cost of a line varies so much.
template <typename Work>
void parallelEach(int count, const Work& work) {
  parallelFor(count, 40, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t index = begin; index < end; ++index) work(static_cast<int>(index));
  });
}

/// The snowy mountains, lit from the right.
void paintMassif(Canvas& canvas);

}  // namespace seamscope::painting
