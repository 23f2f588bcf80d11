#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gpu/emulator/address_fence.hpp"

namespace seamscope::emulator {

/// A copy of some memory, from which it can be put back.
class Snapshot {
 public:
  /// Nothing where there is no room for it.
  static std::optional<Snapshot> of(const std::vector<AddressRange>& ranges);

  void restore() const;

 private:
  struct Piece {
    std::byte* place = nullptr;
    std::size_t bytes = 0;
    std::byte* copy = nullptr;
    /// Set where all its bytes are alike, as in an output that is still to be written. It needs no copy then.
    std::optional<std::byte> fill;
  };

  std::vector<Piece> pieces_;
  std::unique_ptr<std::byte[]> copies_;
};

}  // namespace seamscope::emulator
