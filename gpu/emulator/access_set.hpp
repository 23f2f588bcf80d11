#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace seamscope::emulator {

/// The bytes that some blocks have read, and those that they have written.
class AccessSet {
 public:
  [[gnu::always_inline]] void add(const void* address, std::size_t bytes, bool writes) {
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    if (writes) bytesWritten_ += bytes;
    Line& line = recentLine(place / lineBytes);
    if (line.number != place / lineBytes || bytes >= lineBytes || place % lineBytes + bytes > lineBytes)
      return addSlowly(place, bytes, writes);
    (writes ? line.written : line.read) |= ((std::uint64_t{1} << bytes) - 1) << place % lineBytes;
  }

  /// After the last add().
  void close();
  /// For these two, it must be closed.
  bool hasReads() const;
  bool writesAnyByteTwice() const;
  /// Whether either has written a byte that the other has touched. Both must be closed.
  bool conflictsWith(const AccessSet& other) const;

 private:
  static constexpr std::size_t lineBytes = 64;

  /// A bit for each byte.
  struct Line {
    std::uintptr_t number = 0;
    std::uint64_t read = 0;
    std::uint64_t written = 0;
  };

  /// Hashed, since an image's rows are often a power of two apart.
  Line& recentLine(std::uintptr_t number) { return recent_[number * 0x9E3779B97F4A7C15 >> 55]; }
  void addSlowly(std::uintptr_t place, std::size_t bytes, bool writes);
  void sortAndMerge();

  std::array<Line, 512> recent_;
  /// Those that have been pushed out of `recent_`, some of them more than once.
  std::vector<Line> lines_;
  std::size_t bytesWritten_ = 0;
  std::size_t mergeAt_ = 1 << 16;
};

}  // namespace seamscope::emulator
