#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/image/layout.hpp"

namespace seamscope {

/// Threads a block, as the user asks for them. Whether a device allows them is checked at the launch.
struct BlockSize {
  int width = 16;
  int height = 16;
  bool operator==(const BlockSize&) const = default;
};

/// CUDA's dim3, wide enough to hold an illegal size without wrapping into a legal one.
struct Extent {
  std::uint64_t x = 1;
  std::uint64_t y = 1;
  std::uint64_t z = 1;
  std::uint64_t count() const { return x * y * z; }
};

/// What a buffer holds before the first launch. Kernels only read an Input; to work in place they copy it.
enum class Contents { Input, Poison, Zero };

struct Buffer {
  std::string name;
  Layout layout;
  Contents contents = Contents::Poison;
};

struct BufferId {
  std::size_t index = 0;
};

using Argument = std::variant<BufferId, int, float>;

struct Launch {
  std::string kernel;
  Extent grid;
  Extent block;
  std::size_t sharedBytes = 0;
  std::vector<Argument> arguments;
};

/// Everything that a device is to do, as plain data.
struct Plan {
  std::vector<Buffer> buffers;
  std::vector<Launch> launches;
  BufferId result;
  /// If not 0: the launches from this one on write the result and nothing else, and no earlier one touches
  /// it. The search for unwritten pixels then repeats only them.
  std::size_t repeatableFrom = 0;

  BufferId add(Buffer buffer) {
    buffers.push_back(std::move(buffer));
    return {buffers.size() - 1};
  }
};

}  // namespace seamscope
