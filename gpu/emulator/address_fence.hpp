#pragma once

#include <cstdint>
#include <vector>

namespace seamscope::emulator {

struct AddressRange {
  const void* begin = nullptr;
  std::size_t bytes = 0;

  bool contains(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < bytes;
  }
};

/// The memory that a launch may touch, besides its threads' stacks and its dynamic shared memory.
struct AddressFence {
  /// The static __shared__ variables of the calling core.
  AddressRange shared;
  std::vector<AddressRange> others;

  bool allows(const void* address) {
    for (std::size_t index = 0; index < others.size(); ++index) {
      if (!others[index].contains(address)) continue;
      if (index > 1) std::swap(others[index], others[index - 1]);  // those in use drift to the front
      return true;
    }
    return false;
  }
};

}  // namespace seamscope::emulator
