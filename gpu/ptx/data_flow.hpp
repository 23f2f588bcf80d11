#pragma once

#include <unordered_map>

#include "gpu/ptx/checks/state.hpp"
#include "gpu/ptx/module.hpp"

// What depends on the values that a function loads.
namespace seamscope::ptx {

/// Whether they can change which accesses it makes. If not, two launches with the same arguments make the
/// same.
bool accessesDependOnData(const Function& function);

/// Whether one of its loops only waits for a volatile value in global memory. Its volatile accesses are then
/// flags, and not a stencil's pixels.
bool pollsMemory(const Function& function);

/// Whether the store changes the value that was there, as ++ does. Threads that run in step then store equal
/// values, and still lose an update.
bool accumulates(const Function& function, const Statement& store);

/// Follows each load's value to the stores and warp meetings that pass it on, so that a race on a value which
/// its thread drops is no finding. Triton's spare threads load what the others do, and skip only the store.
class LoadedValues {
 public:
  explicit LoadedValues(const Function& function);

  /// For a load, its own bit. For a store, an atomic or a meeting, the bits of all that it passes on.
  LoadBits of(const Statement& statement) const;

 private:
  std::unordered_map<const Statement*, LoadBits> bits_;
};

/// Whether it may fault where no check can stop it: in an array of its own.
bool mayFaultLocally(const Function& function);

}  // namespace seamscope::ptx
