#pragma once

#include <filesystem>
#include <memory>

#include "core/plan/program.hpp"
#include "gpu/emulator/address_fence.hpp"
#include "gpu/kernel_table.hpp"

namespace seamscope::emulator {

inline constexpr std::string_view moduleSuffix = ".kernel.so";

/// A user's program, compiled by the host's compiler and loaded into this process.
class Module {
 public:
  /// `folder` is a workshop's, and keeps the library for the next process. Throws CompileError or Error.
  Module(const Program& program, bool watched, const std::filesystem::path& folder);

  /// Of the program's entries, in their order.
  KernelEntry entry(std::size_t index) const;
  /// Gives each variable the program's contents, or else the value that it was loaded with.
  void resetVariables(const Program& program) const;

  std::size_t sharedBytes() const { return sharedBytes_; }
  /// Its own memory, with the shared memory of the calling core.
  AddressFence fence() const;

 private:
  struct Close {
    void operator()(void* library) const;
  };

  void* const* table(const char* name) const;

  std::unique_ptr<void, Close> library_;
  std::vector<std::vector<std::byte>> firstValues_;
  std::vector<AddressRange> segments_;
  std::size_t sharedBytes_ = 0;
};

}  // namespace seamscope::emulator
