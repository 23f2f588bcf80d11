#pragma once

#include "core/binding/summary.hpp"
#include "core/check/job.hpp"
#include "core/compare/variation.hpp"
#include "core/diagnosis/diagnosis.hpp"
#include "core/plan/performance.hpp"
#include "core/support/text.hpp"

namespace seamscope {

/// What a check really used, where its job left that open.
struct UsedSettings {
  /// For an output that was made elsewhere the block may be unknown, and is then only the default.
  BlockSize block;
  bool blockKnown = true;
  bool shake = false;
  /// The seed of the run that the evidence is from.
  std::uint64_t seed = 0;
  double tolerance = 0;
  double noise = 0;
};

struct Explanation;
struct MemoryCost;
struct ThreadMap;

/// A finished check. It refers to nothing on a device, so it can cross threads.
struct Outcome {
  /// The request as it was made. Where its workload has several parts, it holds the one that this is about.
  Job job;
  UsedSettings used;
  DeviceInfo device;
  /// The image as the kernels saw it.
  Image input;
  /// Of several runs, this is about the first with the worst verdict.
  Evidence evidence;
  Diagnosis diagnosis;
  Variation variation;
  /// The speed of all the plan's launches, undisturbed. It is absent when nothing ran.
  std::optional<Performance> performance;
  /// Whether the seed decided the order of threads, and so can replay it.
  bool replayable = false;
  /// What was made of a user's file.
  std::optional<KernelSummary> kernel;
  /// Set where a host function made the launches.
  CallRecorder recordCall;
  /// Without one, the kernel was compared only with itself, so nothing says that its pixels are right.
  bool hasReference = true;
  /// The job was hurried, and the emulator's trace is still running.
  bool awaitsTrace = false;
  /// The pixels that a block computes, where each thread is known to take several.
  std::optional<BlockSize> patch;
  std::vector<std::string> notes;
  /// What made the result, as the emulator takes it. Null where no kernel ran, or only a GPU can run them.
  std::shared_ptr<const Plan> emulatorPlan;
  /// A pixel's history, for the reports. A check leaves it null.
  std::shared_ptr<const Explanation> explanation;
  /// What its memory accesses cost, likewise. A sweep sets it.
  std::shared_ptr<const MemoryCost> memory;

  bool isDefect() const { return diagnosis.verdict == Verdict::Defect; }
  /// The finding, where only the kernel's reads show a seam, since there is no reference. Otherwise null.
  const Finding* seamWithoutErrors() const {
    const bool isSo = !hasReference && evidence.difference.defective() == 0 && !diagnosis.findings.empty() &&
                      diagnosis.findings[0].cause == Cause::BlockSeam;
    return isSo ? diagnosis.findings.data() : nullptr;
  }
  /// Which thread wrote which pixel of the result. Null where the trace does not show that.
  const ThreadMap* threadMap() const;
  /// The pixels that one block writes. In a flat launch they are one run, which goes on from row to row.
  BlockSize blockPixels() const;
  /// False for a flat launch, whose blocks no grid of lines can show.
  bool blocksAreRectangles() const;
  const Layout& resultLayout() const { return evidence.comparison.output.layout(); }
  /// Above 1 the result is a volume.
  int slices() const { return evidence.comparison.output.slices(); }
  std::optional<double> milliseconds() const {
    return performance ? std::optional(performance->time.median) : std::nullopt;
  }
  void addNotes(const std::vector<std::string>& more) { append(notes, more); }
};

}  // namespace seamscope
