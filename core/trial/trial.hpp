#pragma once

#include <set>

#include "core/binding/bind.hpp"
#include "core/trace/trace.hpp"
#include "core/trial/guesses.hpp"

// A trial is a traced run of a user's function with ample room around its buffers. It shows what the function
// takes their sizes to be, and whether a guess makes it go wrong.
namespace seamscope {

/// A buffer of which a kernel uses less than this is taken to have another size, or the kernel another grid.
inline constexpr double leastShare = 0.6;

/// The kernel or host function that is tried, and what the user has said of it.
struct TrialSubject {
  const Function& function;
  const Recipe& recipe;
  Image image;
  /// Applies the guesses to the image too. Throws Error.
  std::function<Binding(const Guesses&, const Image&, KernelSummary&)> bind;
  Tracer& tracer;
  Progress& progress;

  /// They would have to keep the same size as the image.
  bool hasOtherImages() const { return !recipe.expectation.file.path.empty() || !recipe.buffers.empty(); }
  bool mayResizeImage() const { return !hasOtherImages() && image.slices() == 1; }
  /// A file or a filter says what the result is to be.
  bool hasFixedReference() const {
    return !recipe.expectation.filter.empty() || !recipe.expectation.file.path.empty();
  }
  bool takesStandIns() const { return !function.standsAlone && !hasFixedReference(); }
};

/// One parameter's buffer or table, as a trial saw it.
struct TriedBuffer {
  std::size_t parameter = 0;
  BufferId id;
  Buffer buffer;
  Reach reach;
  /// Unset for a table.
  std::optional<BufferText> use;
  /// The host's copies show its size, and no kernel has it.
  bool onHost = false;

  bool isNamed(std::initializer_list<std::string_view> names) const {
    return use && isOneOf(use->name, names);
  }
  bool isOutput() const { return isNamed({"out", "zeroed"}); }
  bool isInput() const { return isNamed({"in", "inout"}); }
  std::size_t bytes() const { return buffer.spacing.pitch * buffer.layout.height; }
  /// 1 where the last byte that was touched is its own last.
  double reached() const;
  /// Of its samples.
  double shareWritten() const;
  /// The accesses lie so far outside it that its size must be another.
  bool isFarTooSmall() const;
};

struct Trial {
  Guesses guesses;
  /// Why it could not run.
  std::string error;
  KernelSummary summary;
  Binding binding;
  Trace trace;
  std::vector<TriedBuffer> buffers;

  /// Whether every block ran.
  bool isWhole() const { return error.empty() && trace.gaps.empty(); }
  bool timedOut() const { return trace.fault && trace.fault->kind == Fault::Kind::Timeout; }
  bool failedAssertion() const { return trace.fault && trace.fault->kind == Fault::Kind::Assertion; }
  bool has(Hazard::Kind kind, std::optional<bool> inSharedMemory = {}) const;
  bool readsUnwritten(const TriedBuffer& buffer) const;
  /// Null where the result is the host function's own buffer.
  const TriedBuffer* result() const;
  /// Of the input, up to 1. It is 1 where there is none.
  double inputReached() const;
  /// Of the result.
  double shareWritten() const;
  /// Within the buffers, and not past them.
  std::size_t bytesWritten() const;
  /// The kernel does not even roughly fit its buffers and its launch.
  bool isFarOff() const;
  /// A stray access keeps to an edge, and one from a wrong layout does not.
  bool straysEverywhere() const;
  /// Whether a table is read as far as an image would be.
  bool readsLikeImage(const TriedBuffer& table, const Slot& slot) const;
  /// A measure of all that went wrong; 0 for nothing.
  int faults() const;
};

Trial runTrial(const TrialSubject& subject, const Guesses& guesses, const Image& image);

/// A small part of the image, whose sides leave the same remainders by every usual block, and which has the
/// whole one's lowest and highest value.
Image trialPartOf(const Image& image);

}  // namespace seamscope
