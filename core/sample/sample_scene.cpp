#include "core/sample/sample_scene.hpp"

#include <array>

#include "core/sample/painting.hpp"

namespace seamscope::painting {
namespace {

constexpr float sunX = 432, sunY = 296, sunRadius = 35;
constexpr int lowestSky = 370;  // The farthest ridge hides everything below.

/// Sets each pixel of the rows [top, bottom) to `shade(x, y)`.
template <typename Shade>
void paintRows(Canvas& canvas, int top, int bottom, const Shade& shade) {
  parallelEach(bottom - top, [&](int offset) {
    const int y = top + offset;
    for (int x = 0; x < width; ++x) canvas[y][x] = shade(static_cast<float>(x), static_cast<float>(y));
  });
}

/// Bézier weights rather than stops, whose joints would show as horizontal lines under a gradient filter.
Colour skyGradient(float share) {
  const Colour night{24, 38, 98}, blue{50, 62, 150}, rose{226, 92, 150}, gold{255, 178, 112};
  const float rest = 1 - share;
  return (night * rest + blue * (3 * share)) * (rest * rest) +
         (rose * (3 * rest) + gold * share) * (share * share);
}

Colour withClouds(Colour sky, float x, float y, float glow) {
  const float along = x / 140, across = (y + 0.2F * x) / 38;
  const float bank = fade(70, 190, y + 0.2F * x) * fade(340, 240, y + 0.1F * x);
  if (bank < 0.2F) return sky;
  const float vapour = fractal(along + 3, across + 20, 5), density = vapour - 1.4F + 1.25F * bank;
  if (density < 0) return sky;
  const float underside = fade(-0.25F, 0.4F, vapour - fractal(along + 3.03F, across + 20.14F, 4));
  const Colour lit = mix(Colour{250, 138, 146}, {255, 224, 160}, fade(0, 0.45F, glow));
  return mix(sky, mix(mix(sky, {112, 70, 136}, 0.45F), lit, underside),
             0.9F * fade(0, 0.55F, density) * fade(0.2F, 0.9F, bank));
}

Colour skyAt(float x, float y) {
  const float distance = std::sqrt((x - sunX) * (x - sunX) + (y - sunY) * (y - sunY));
  const float glow = 1 / (1 + distance * distance / 9000);
  const Colour sky = mix(skyGradient(fade(-170, 520, y + 0.08F * (x - sunX))),
                         mix(Colour{255, 140, 112}, {255, 226, 140}, glow), glow);
  return mix(withClouds(sky, x, y, glow), {255, 248, 218}, coverage(sunRadius - distance));
}

void paintStars(Canvas& canvas) {
  for (int star = 0; star < 130; ++star) {
    const float x = 293 + 288 * scatter(star, 1), y = 80 + 76 * scatter(star, 2), size = scatter(star, 3);
    const float brightness = (0.3F + 0.7F * size * size * size * size) * fade(190, 40, y + 0.2F * x);
    for (int row = static_cast<int>(y) - 1; row < static_cast<int>(y) + 3; ++row) {
      for (int column = static_cast<int>(x) - 1; column < static_cast<int>(x) + 3; ++column) {
        const float right = static_cast<float>(column) - x, down = static_cast<float>(row) - y;
        const float light = brightness * fade(1.7F, 0, std::sqrt(right * right + down * down));
        canvas[row][column] = mix(canvas[row][column], {255, 246, 240}, light);
      }
    }
  }
}

void paintPine(Canvas& canvas, float trunk, float foot, float tall, Colour colour) {
  const int seed = static_cast<int>(7 * trunk + foot), reach = static_cast<int>(0.3F * tall) + 2;
  const float tip = foot - tall, boughSpacing = 1.5F + tall / 26;
  for (int y = static_cast<int>(tip); y < std::min(static_cast<int>(foot) + 1, height); ++y) {
    for (int x = std::max(static_cast<int>(trunk) - reach, 0);
         x < std::min(static_cast<int>(trunk) + reach, width); ++x) {
      const float aside = static_cast<float>(x) - trunk, out = std::abs(aside),
                  down = static_cast<float>(y) - tip;
      if (out > 0.28F * down + 1) continue;
      const float needles = tall / 90 * noise(0.6F * (aside + trunk), 0.3F * down);
      const float along = down - 0.6F * out + out * out / tall * 1.2F + needles;
      const float bough = along / boughSpacing + (aside < 0 ? 9.4F : 9), phase = bough - std::floor(bough);
      const float length =
          along * (0.2F + 0.06F * scatter(static_cast<int>(bough), seed + (aside < 0 ? 1 : 0)));
      const float fullness = 0.35F + 0.65F * std::min(phase / 0.65F, (1 - phase) / 0.35F);
      canvas[y][x] = mix(canvas[y][x], colour, coverage(0.7F * (length * fullness - out) + 0.2F));
    }
  }
}

struct Ridge {
  float left, middle, right;  // The rows that steer the crest.
  float roughness;
  Colour colour, mist;
  float pineHeight = 0;
};

void paintRidge(Canvas& canvas, const Ridge& ridge) {
  const auto crestAt = [&](float x, int octaves) {
    const float share = x / width;
    return mix(mix(ridge.left, ridge.middle, share), mix(ridge.middle, ridge.right, share), share) +
           ridge.roughness * fractal(x / 75, ridge.left, octaves);
  };
  const auto colourAt = [&](float x) {
    return mix(ridge.colour, ridge.mist, 0.4F / (1 + (x - sunX) * (x - sunX) / 9000));
  };
  parallelEach(width, [&](int x) {
    const float crest = crestAt(static_cast<float>(x), 5), mistTop = crestAt(static_cast<float>(x), 1);
    const Colour colour = colourAt(static_cast<float>(x));
    for (int y = static_cast<int>(crest); y < waterline; ++y) {
      const float depth = static_cast<float>(y) - crest;
      canvas[y][x] =
          mix(canvas[y][x], mix(colour, ridge.mist, fade(0, 55, depth + crest - mistTop)), coverage(depth));
    }
  });
  for (int pine = 0; ridge.pineHeight > 0 && pine < static_cast<int>(6400 / ridge.pineHeight); ++pine) {
    const float x = 293 + 300 * scatter(pine, static_cast<int>(ridge.left)), foot = crestAt(x, 5) + 2;
    const float room = fade(-6, 18, waterline + 1 - foot);
    if (room > 0.25F)
      paintPine(canvas, x, foot, room * ridge.pineHeight * (1 + 0.4F * scatter(pine, 5)), colourAt(x));
  }
}

Colour lakeAt(const Canvas& canvas, float x, float y) {
  const float below = y - waterline, nearness = below / (height - waterline);
  // Ripples grow towards the viewer, and run aslant so that none follows a row.
  const float along = (x - 293) / (22 + 44 * nearness), across = -11000 / (below + 130) + 0.22F * along;
  const float ripple = fractal(along, 1.5F * across, 2);
  const float column =
      std::clamp(x + (0.5F + 4 * nearness) * noise(0.7F * along + 40, 1.8F * across), 0.F, width - 1.01F);
  const float row =
      std::clamp(waterline - 1 - 1.33F * below + (1 + 12 * nearness) * ripple, 0.F, waterline - 1.01F);
  const int left = static_cast<int>(column), top = static_cast<int>(row);
  const auto sampleRow = [&](int at) {
    return mix(canvas[at][left], canvas[at][left + 1], column - static_cast<float>(left));
  };
  const Colour mirrored = mix(sampleRow(top), sampleRow(top + 1), row - static_cast<float>(top));
  // None at the far shore, where a straight step would pass for a seam.
  const float murk =
      (0.2F * fade(0, 24, below) + nearness * (0.62F + 0.2F * ripple)) * fade(300, 130, mirrored.green);
  const Colour water = mix(mirrored, mirrored * Colour{0.42F, 0.4F, 0.62F} + Colour{6, 18, 40}, murk);
  const float path = fade(28 + 60 * nearness, 0, std::abs(x - sunX)) * fade(1.4F, 0.3F, nearness) *
                     fade(-0.05F, 0.2F, nearness);
  return mix(water, {255, 226, 164}, path * fade(0.9F - path, 1.6F - path, ripple));
}

Image withGrain(const Canvas& canvas) {
  Image image({width, height, 3, PixelType::U8});
  parallelEach(height, [&](int y) {
    auto* sample = image.row<std::uint8_t>(y);
    for (int x = 0; x < width; ++x) {
      const float grain = 3.4F * scatter(x, y);
      for (const float level : {canvas[y][x].red, canvas[y][x].green, canvas[y][x].blue}) {
        *sample++ = static_cast<std::uint8_t>(std::clamp(0.99F * level + grain, 0.F, 255.F));
      }
    }
  });
  return image;
}

Canvas landscape() {
  Canvas canvas(height, std::vector<Colour>(width));
  paintRows(canvas, 0, lowestSky, [](float x, float y) { return skyAt(x, y); });
  paintStars(canvas);
  paintRidge(canvas, {300, 332, 306, 15, {232, 132, 132}, {255, 184, 136}});
  paintMassif(canvas);
  paintRidge(canvas, {420, 400, 356, 13, {150, 88, 144}, {232, 140, 142}});
  paintRidge(canvas, {372, 452, 400, 10, {88, 66, 130}, {184, 116, 150}, 9});
  paintRidge(canvas, {410, 498, 422, 4, {44, 46, 96}, {98, 72, 126}, 25});
  paintRows(canvas, waterline, height, [&](float x, float y) { return lakeAt(canvas, x, y); });
  for (const auto& [trunk, foot, tall] : {std::array{28.F, 690.F, 305.F},
                                          {76.F, 690.F, 206.F},
                                          {120.F, 695.F, 118.F},
                                          {572.F, 710.F, 150.F},
                                          {536.F, 705.F, 84.F}}) {
    paintPine(canvas, trunk, foot, tall, {30, 38, 78});
  }
  return canvas;
}

}  // namespace
}  // namespace seamscope::painting

namespace seamscope {

Image sampleScene() {
  return painting::withGrain(painting::landscape());
}

}  // namespace seamscope
