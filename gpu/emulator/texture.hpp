#pragma once

#include <array>
#include <list>

#include "core/capture/capture.hpp"
#include "core/plan/device.hpp"

namespace seamscope::emulator {

/// What a texture or surface object stands for.
struct Texture {
  Texture() = default;
  Texture(const DeviceImage& image, const Sampling& how);

  std::byte* data = nullptr;
  ElementType element;
  /// In texels, and the bytes from one texel to the next along each axis.
  std::array<std::size_t, 3> size{1, 1, 1};
  std::array<std::size_t, 3> step{};
  /// The axes that are sampled. A layered texture's layer is the next one.
  int axes = 2;
  /// It lies in linear memory, is read by index, and gives zero past its ends.
  bool indexed = false;
  /// Its `outside` is that of the first axis.
  Sampling sampling;
  std::array<Sampling::Outside, 3> outside{};
  std::array<float, 4> border{};

  /// What a kernel is given. It is good for as long as this stays where it is.
  std::uint64_t object() const;
};

/// The launch with an object for each of its textures. They are good for as long as `textures` holds them.
BoundLaunch withTextures(const BoundLaunch& launch, std::list<Texture>& textures);

}  // namespace seamscope::emulator
