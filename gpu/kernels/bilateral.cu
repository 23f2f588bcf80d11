// A tap's weight is 2^−(d² + e²): d is its distance in pixels times `spaceScale`, and e its distance in
// colour times `rangeScale`.
#include "gpu/kernels/mutual_weights.cuh"
#include "gpu/kernels/registration.cuh"

namespace seamscope::KERNEL_BUILD {

/// `at(x, y, c)` has all channels, since they share a weight.
template <typename T, int channels, typename Source>
__device__ void storeBilateral(Pitched<T> out, Source at, int x, int y, int radius, float spaceScale,
                               float rangeScale) {
  float pull[channels] = {}, weights = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      float step[channels], exponent = static_cast<float>(dx * dx + dy * dy) * spaceScale * spaceScale;
      for (int c = 0; c < channels; ++c) {
        step[c] = static_cast<float>(at(x + dx, y + dy, c) - at(x, y, c));
        exponent += (step[c] * rangeScale) * (step[c] * rangeScale);
      }
      const float weight = exp2f(-exponent);
      for (int c = 0; c < channels; ++c) pull[c] += weight * step[c];
      weights += weight;
    }
  }
  for (int c = 0; c < channels; ++c) out(x, y, c) = rounded<T>(at(x, y, c) + pull[c] / weights);
}

template <typename T, int channels>
__global__ void bilateralPlain(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                               float spaceScale, float rangeScale) {
  const int x = pixelX(), y = pixelY();
  if (!in.contains(x, y)) return;
  const auto at = [=](int u, int v, int c) { return bordered(in, c, border)(u, v); };
  storeBilateral<T, channels>(out, at, x, y, radius, spaceScale, rangeScale);
}

template <typename T, int channels>
struct Colour {
  T at[channels];
};

template <typename T, int channels>
__global__ void bilateralTiled(Pitched<const T> in, Pitched<T> out, Border border, int radius,
                               float spaceScale, float rangeScale) {
  const int x = pixelX(), y = pixelY();
  const Tile<Colour<T, channels>> tile(radius);
  tile.load([=](int u, int v) {
    Colour<T, channels> colour;
    for (int c = 0; c < channels; ++c) colour.at[c] = bordered(in, c, border)(u, v);
    return colour;
  });
  __syncthreads();
  if (!in.contains(x, y)) return;
  const auto at = [=](int u, int v, int c) { return tile(u, v).at[c]; };
  storeBilateral<T, channels>(out, at, x, y, radius, spaceScale, rangeScale);
}

// A thread takes a run of pixels down a column, so that a sample is loaded and scaled once for all of them.
// What is left for a grey tap is five instructions, and the power sets the pace.
template <typename T, int channels>
__global__ void bilateralTuned(Pitched<const T> in, Pitched<T> out, int samples, int rows, Border border,
                               int radius, float spaceScale, float rangeScale) {
  const SharedTile<T> tile(in, samples, rows, radius);
  if (!tile.load(border) || weighedMutually<channels>(tile, out, radius, spaceScale, rangeScale)) return;
  constexpr int length = channels == 1 ? 8 : channels == 3 ? 4 : 2;  // as the registers allow
  using Scaled = Colour<float, channels>;
  const auto scaled = [=](const T* pixel) {
    Scaled colour;
#pragma unroll
    for (int c = 0; c < channels; ++c) colour.at[c] = quickFloat(pixel[c]) * rangeScale;
    return colour;
  };

  Cells(tile.samples() / channels, divideUp(tile.rows(), length)).forEach([&](int x, int run) {
    const int top = run * length;
    Scaled self[length], pull[length] = {};
    float weights[length] = {};
#pragma unroll
    for (int i = 0; i < length; ++i) self[i] = scaled(&tile(x * channels, top + i));
    const float corner = -static_cast<float>(radius) * spaceScale;
    float across = corner;
#pragma unroll 1
    for (int dx = -radius; dx <= radius; ++dx, across += spaceScale) {
      auto from = tile.plane().downFrom((x + dx) * channels, top - radius);
      float down = corner;
      slide<length>(
          radius, [&] { return scaled(from.next()); },
          [&](int /*tap*/, auto window) {
#pragma unroll
            for (int i = 0; i < length; ++i) {
              float step[channels], exponent = -(across * across) - down * down;
#pragma unroll
              for (int c = 0; c < channels; ++c) {
                step[c] = window(i).at[c] - self[i].at[c];
                exponent -= step[c] * step[c];
              }
              const float weight = quickExp2(exponent);
#pragma unroll
              for (int c = 0; c < channels; ++c) pull[i].at[c] += weight * step[c];
              weights[i] += weight;
            }
            down += spaceScale;
          });
    }
    auto from = tile.plane().downFrom(x * channels, top);
    auto to = tile.patchOf(out).downFrom(x * channels, top);
    forFirst<length>(tile.rows() - top, [&](int i) {
      const T* pixel = from.next();
      T* result = to.next();
      const float share = __fdividef(1 / rangeScale, weights[i]);
#pragma unroll
      for (int c = 0; c < channels; ++c) result[c] = rounded<T>(quickFloat(pixel[c]) + pull[i].at[c] * share);
    });
  });
}

void addBilateral(KernelTable& table) {
  ADD_FOR_EACH_LAYOUT(table, bilateralPlain);
  ADD_FOR_EACH_LAYOUT(table, bilateralTiled);
  NEVER_FAULTY(ADD_FOR_EACH_LAYOUT(table, bilateralTuned));
}

}  // namespace seamscope::KERNEL_BUILD
