#include "core/sample/painting.hpp"

namespace seamscope::painting {
namespace {

constexpr int slices = 200;
constexpr float risePerSlice = 0.22F;

struct Ground {
  float altitude = 0;
  float sunlight = 0;
};
using Terrain = std::vector<std::vector<Ground>>;

/// Noise folded at zero, which turns its contours into sharp ridges.
float crags(float x, float y, int octaves) {
  if (octaves == 0) return 0;
  return 0.35F - std::abs(noise(x, y)) +
         0.46F * crags(1.6F * x - 1.2F * y + 3, 1.2F * x + 1.6F * y, octaves - 1);
}

float altitudeAt(float x, float depth, float meander) {
  const auto peak = [&](float peakX, float peakDepth, float summit, float slope) {
    const float ahead = std::abs(depth - peakDepth), aside = std::abs(x - peakX + ahead * meander);
    return summit - slope * (0.5F * std::sqrt(aside * aside + ahead * ahead) + 0.5F * (aside + ahead));
  };
  const float bulk =
      std::max({peak(220, 190, 256, 1.2F), peak(98, 180, 182, 0.95F), peak(312, 190, 158, 0.95F),
                peak(5, 190, 150, 0.9F), peak(570, 190, 122, 0.85F)});
  if (bulk < 0) return bulk;  // Hidden behind the foothills.
  return bulk + 23 * crags(0.016F * x + 0.006F * depth + 11, 0.013F * depth - 0.005F * x + 7, 5);
}

/// Walks away from the sun, carrying the height of the shadow along.
std::vector<Ground> sliceAt(int depth) {
  std::vector<Ground> slice(width + 1);
  const float meander = 0.12F + 0.13F * noise(static_cast<float>(depth) / 24, 3);
  float shadow = -100;
  for (int x = width; x >= 0; --x) {
    const float altitude = altitudeAt(static_cast<float>(x), static_cast<float>(depth), meander);
    shadow = std::max(shadow - 0.62F, altitude);
    slice[x] = {altitude, fade(4, 0, shadow - altitude)};
  }
  return slice;
}

Colour groundColour(const Terrain& terrain, int x, int depth) {
  const auto [altitude, sunlight] = terrain[depth][x];
  const float east = altitude - terrain[depth][x + 1].altitude;
  const float south = terrain[depth + 1][x].altitude - altitude;
  const float level = 1 / std::sqrt(1 + east * east + south * south);
  const float lit = sunlight * fade(0.05F, 0.75F, (0.95F * east + 0.2F) * level);
  const float snow = fade(0.85F, 0.95F, level + altitude / 480 + 0.06F * east * level);
  const Colour shade =
      mix(Colour{62, 56, 118}, {112, 110, 180}, snow) * (0.72F + 0.5F * level - 0.1F * east * level);
  const Colour glow = mix(Colour{196, 104, 122}, mix(Colour{255, 160, 140}, {255, 226, 190}, lit), snow);
  const Colour haze = mix(Colour{150, 108, 168}, {244, 148, 140}, fade(60, 470, static_cast<float>(x)));
  return mix(mix(shade, glow, lit), haze, 0.92F * fade(160, 30, altitude));
}

/// Near to far: each slice shows only where it rises above those before it.
void paintColumn(Canvas& canvas, const Terrain& terrain, int x) {
  float skyline = waterline;
  Colour gathered;
  for (int depth = 0; depth < slices; ++depth) {
    const float top = waterline - terrain[depth][x].altitude - risePerSlice * static_cast<float>(depth);
    if (top >= skyline) continue;
    const Colour colour = groundColour(terrain, x, depth);
    while (skyline > top) {
      const float rowTop = std::ceil(skyline) - 1, reached = std::max(top, rowTop);
      gathered = gathered + colour * (skyline - reached);
      skyline = reached;
      if (reached == rowTop) canvas[static_cast<int>(rowTop)][x] = std::exchange(gathered, {});
    }
  }
  Colour& edge = canvas[static_cast<int>(std::ceil(skyline)) - 1][x];
  edge = gathered + edge * (1 + skyline - std::ceil(skyline));
}

}  // namespace

void paintMassif(Canvas& canvas) {
  Terrain terrain(slices + 1);
  parallelEach(slices + 1, [&](int depth) { terrain[depth] = sliceAt(depth); });
  parallelEach(width, [&](int x) { paintColumn(canvas, terrain, x); });
}

}  // namespace seamscope::painting
