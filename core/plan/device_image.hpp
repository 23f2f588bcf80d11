#pragma once

#include <cstddef>

#include "core/image/layout.hpp"

namespace seamscope {

/// A view of pitched rows in a device's memory. Kernels receive these very bytes as a `Pitched<T>`.
struct DeviceImage {
  std::byte* data = nullptr;
  std::size_t pitch = 0;
  Layout layout;
};

}  // namespace seamscope
