#pragma once

#include "core/plan/device.hpp"

namespace seamscope {

/// Bytes that changed outside a buffer's pixels.
struct StrayWrites {
  std::string buffer;
  std::uint64_t before = 0;
  std::uint64_t inPadding = 0;
  std::uint64_t after = 0;
  bool any() const { return before + inPadding + after > 0; }
};

/// Pitched rows on a device, between two guard bands that absorb and record accesses just outside them.
class GuardedBuffer {
 public:
  /// Buffers of another `number` have other guards, so that a copy from one guard to another shows.
  GuardedBuffer(Device& device, Layout layout, Spacing spacing = {}, std::size_t number = 0);

  const DeviceImage& view() const { return view_; }
  const Spacing& spacing() const { return spacing_; }

  /// Sets every byte of the rows, padding included.
  void fill(std::byte value);
  /// Does nothing when the buffer already holds this image.
  void upload(const Image& image);
  /// For a buffer that kernels will write to, so that the next upload is not skipped.
  void forgetUpload() { uploaded_ = {}; }

  /// Counts the damage to guards and padding since they were set, and repairs the guards. A store of
  /// up to `widestStore` bytes may start in a row and end in its padding, so that alone is no damage.
  StrayWrites inspect(std::size_t widestStore = 1);

 private:
  std::byte* guardAfter() const { return view_.data + view_.pitch * view_.layout.height; }
  void writeGuards();

  Device* device_;
  Spacing spacing_;
  DeviceImage view_;
  std::vector<std::byte> guard_;
  DeviceMemory memory_;
  std::byte padding_{};
  Image uploaded_;
};

}  // namespace seamscope
