#pragma once

#include "core/plan/device.hpp"

namespace seamscope::emulator {

struct Texture {
  DeviceImage image;
  Sampling sampling;

  /// What a kernel is given. It is good for as long as this stays where it is.
  std::uint64_t object() const;
};

}  // namespace seamscope::emulator
