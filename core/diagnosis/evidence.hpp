#pragma once

#include "core/compare/difference.hpp"
#include "core/plan/guarded_buffer.hpp"

namespace seamscope {

/// Where result and reference both come from the kernel: how the two runs differed.
struct Disagreement {
  enum class Between { Runs, Blocks, Builds };

  Between between = Between::Runs;
  /// Each in a few words, such as "8×8 blocks".
  std::string result;
  std::string reference;
};

/// The same kernel's result with another block size.
struct OtherBlock {
  BlockSize block;
  Image output;
};

struct Trace;

/// All that detectors may see. It holds no name of a filter, variant or file, so none can be judged by name.
struct Evidence {
  Comparison comparison;
  Difference difference;
  std::vector<StrayWrites> strayWrites;
  std::optional<std::string> launchFailure;
  /// Where that failure is of a kernel that had started.
  std::optional<Fault> fault;
  std::optional<Disagreement> disagreement;
  /// That of the launch that made the output, where it is known. A block may cover more pixels than this.
  std::optional<BlockSize> block;
  /// As the kernels saw it. Empty for an output that was made elsewhere.
  Image input;
  /// Another run's output with the same block; may be empty.
  Image again;
  std::optional<OtherBlock> otherBlock;
  /// The output was made elsewhere, so nothing about its making is proven.
  bool foreign = false;
  /// The user chose the tolerance, so whatever is within it is no defect.
  bool toleranceGiven = false;
  /// Null where nothing was traced.
  std::shared_ptr<const Trace> trace;
};

}  // namespace seamscope
