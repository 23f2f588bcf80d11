#pragma once

#include "core/binding/kernel_file.hpp"
#include "gpu/source/resolver.hpp"
#include "gpu/source/slice.hpp"

// What a kernel's own code says of how it is to be launched. All of it is a guess, which the user is shown.
namespace seamscope {

struct KernelCode {
  const std::vector<Declaration>& outline;
  const Declaration& kernel;
  /// Of that kernel alone.
  const Slice& slice;
  /// Its template's parameters, and their arguments.
  std::map<std::string, std::string> templateValues;

  /// For the expressions that follow `before`, with the block's size as `bx` and `by`.
  Resolver resolverAt(Tokens before) const;
};

Habits habitsOf(const KernelCode& code);

/// By __launch_bounds__; 0 without.
std::uint64_t mostThreadsOf(const KernelCode& code);

/// The block that its static shared arrays are made for.
std::optional<BlockSize> blockForTile(const KernelCode& code, const Habits& habits);

/// Marks whether the function's body reads, stores or accumulates through the pointer.
void markUse(Slot& pointer, const Declaration& function);

/// The type that it fetches from a texture of that name; empty when it is not to be seen.
std::string texelTypeOf(const KernelCode& code, const std::string& texture);

}  // namespace seamscope
