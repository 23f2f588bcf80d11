#pragma once

#include <filesystem>
#include <memory>

#include "gpu/emulator/address_fence.hpp"

namespace seamscope::emulator {

/// A shared library of kernels, loaded into this process.
class Library {
 public:
  /// Throws CompileError for a function that it lacks, or Error.
  explicit Library(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  void* symbol(const char* name) const;

  const std::byte* base() const { return base_; }
  const std::vector<AddressRange>& segments() const { return segments_; }
  std::size_t sharedBytes() const { return sharedBytes_; }
  /// Its thread-local storage on the calling core.
  AddressRange shared() const;

 private:
  struct Close {
    void operator()(void* handle) const;
  };

  std::filesystem::path path_;
  std::unique_ptr<void, Close> handle_;
  const std::byte* base_ = nullptr;
  std::vector<AddressRange> segments_;
  std::size_t sharedBytes_ = 0;
};

}  // namespace seamscope::emulator
