#pragma once

#include <vector>

#include "core/plan/device.hpp"

namespace seamscope::cuda {

/// The texture objects of one run, on the current GPU.
class TextureObjects {
 public:
  TextureObjects() = default;
  ~TextureObjects();
  TextureObjects(const TextureObjects&) = delete;
  TextureObjects& operator=(const TextureObjects&) = delete;

  /// The same one for the same request. Throws Error.
  std::uint64_t over(const DeviceImage& image, const Sampling& sampling);

 private:
  struct Made {
    const std::byte* data;
    Sampling sampling;
    std::uint64_t object;
  };

  std::vector<Made> made_;
};

}  // namespace seamscope::cuda
