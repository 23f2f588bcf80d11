#pragma once

#include "core/binding/buffer_table.hpp"

namespace seamscope {

/// A recipe made into a plan.
struct Binding {
  Plan plan;
  /// As the kernels see it.
  Converted input;
  /// Of the step that is launched most.
  BlockSize block;
  /// Whether a correct kernel would give the same picture with any other.
  bool blockIsFree = true;
  std::vector<std::string> notes;
};

/// Whether any step is given `channels`, and so takes the image in colour.
bool takesChannels(const Unit& unit, const KernelSummary& summary);

/// After bindValues(). It adds each step's launch to the summary. `block` is unset where the file decides.
Binding bindPlan(const Unit& unit, const BufferContext& context, std::optional<BlockSize> block,
                 KernelSummary& summary);

}  // namespace seamscope
