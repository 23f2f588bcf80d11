#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace seamscope::emulator {

struct AddressRange {
  const void* begin = nullptr;
  std::size_t bytes = 0;

  bool contains(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < bytes;
  }
};

inline bool anyContains(std::span<const AddressRange> ranges, const void* address) {
  for (const AddressRange& range : ranges) {
    if (range.contains(address)) return true;
  }
  return false;
}

/// The memory that a launch may touch, besides its threads' stacks and its dynamic shared memory.
struct AddressFence {
  /// The static __shared__ variables of the calling core.
  AddressRange shared;
  std::vector<AddressRange> others;

  /// Among the others. It is empty if none has the address.
  AddressRange find(const void* address) const {
    for (const AddressRange& range : others) {
      if (range.contains(address)) return range;
    }
    return {};
  }
};

}  // namespace seamscope::emulator
