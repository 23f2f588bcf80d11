#pragma once

#include <optional>

#include "gpu/ptx/checks/state.hpp"
#include "gpu/ptx/module.hpp"

// What an instruction does to memory.
namespace seamscope::ptx {

/// A load, store or atomic that can be checked.
struct Access {
  Site site;
  /// Which of the operands is the address.
  std::size_t address = 0;
  /// The same instruction for a generic address, with no hints for the caches.
  Statement generic;
  /// Its vector size and type, as in ".v4.f32".
  std::string type;
};

std::optional<Access> accessOf(const Statement& statement);

/// Any other instruction that touches shared or global memory, or waits for other threads in a way that is
/// not followed.
struct UnknownAccess {
  /// "cp.async".
  std::string name;
  bool ordersThreads = false;
  bool writesShared = false;
  bool mayWriteGlobal = false;
  bool usesTexture = false;
};

std::optional<UnknownAccess> unknownAccessOf(const Statement& statement);

/// Whether it is a __syncthreads(), or one of its voting forms.
bool isBlockBarrier(const Statement& statement);

/// Whether it is a shuffle, a vote, a __syncwarp() or the like. Its last operand names the lanes.
bool isWarpMeeting(const Statement& statement);

}  // namespace seamscope::ptx
