#pragma once

#include <filesystem>
#include <memory>

#include "core/plan/program.hpp"
#include "gpu/emulator/address_fence.hpp"
#include "gpu/loading/kernel_table.hpp"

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

inline constexpr std::string_view moduleSuffix = ".kernel.so";

/// A user's program, compiled by the host's compiler and loaded into this process.
class Module {
 public:
  /// Who is told of its accesses: nobody, the seeded scheduler, or the tracer. The last build tells the
  /// tracer of its comparisons too.
  enum class Hooks { None, Watched, Traced, TracedWithComparisons };

  /// `folder` is a TempFolder's, and keeps the library for the next process. Throws CompileError or Error.
  Module(const Program& program, Hooks hooks, const std::filesystem::path& folder);
  Module(const Program& program, bool watched, const std::filesystem::path& folder)
      : Module(program, watched ? Hooks::Watched : Hooks::None, folder) {}

  /// Of the program's entries, in their order.
  KernelEntry entry(std::size_t index) const;
  /// Gives each variable the program's contents, or else the value that it was loaded with.
  void resetVariables(const Program& program) const;

  const Library& library() const { return library_; }
  std::size_t sharedBytes() const { return library_.sharedBytes(); }
  /// Whether a watched build reports every access. An unoptimised one has no hook for a struct that a call
  /// passes, and none has a hook for memcpy or memset.
  bool hooksSeeAll() const { return hooksSeeAll_; }
  /// Its own memory, with the shared memory of the calling core.
  AddressFence fence() const { return {library_.shared(), library_.segments()}; }

 private:
  void* const* table(const char* name) const { return static_cast<void* const*>(library_.symbol(name)); }

  Library library_;
  bool hooksSeeAll_;
  std::vector<std::vector<std::byte>> firstValues_;
};

}  // namespace seamscope::emulator
