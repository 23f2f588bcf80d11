#pragma once

#include "core/replay/program_outcome.hpp"

namespace seamscope {

struct Function;

/// One launch of a capture, run again from the memory that was recorded before it. Its reference is what it
/// wrote then. It compiles and runs the capture's source.
class ReplayedLaunch final : public Workload {
 public:
  /// `result` is one of the buffers that the launch writes. Throws an Error for a launch that cannot be
  /// replayed.
  ReplayedLaunch(std::shared_ptr<const Recording> recording, BufferAtEvent result);

  const Recording& recording() const { return *recording_; }
  const ProgramEvent& event() const { return recording_->capture.events[result_.event]; }
  /// What the job's image should be: the largest buffer that the launch reads.
  Image input() const;

  /// For each buffer of its plan, that of the capture.
  std::vector<std::size_t> buffers() const;
  /// What it left in a buffer of its plan.
  Image contentsAfter(std::size_t planBuffer) const;
  /// As it was launched. Throws Error or Cancelled.
  Plan emulatorPlan(Device& emulator, Progress& progress) const;

  std::string name() const override;
  Abilities abilities() const override { return {.findsBlock = true, .suspect = true, .fromCapture = true}; }
  void prepare(const PrepareRequest& request, Preparation& work) const override;
  std::optional<std::string> sourceText(const std::string& file) const override;
  std::vector<std::string> options() const override;

 private:
  struct Source;

  Buffer bufferOf(std::size_t buffer, bool after) const;
  Launch launchOf(const Function& function, std::optional<BlockSize> block,
                  const std::vector<std::size_t>& buffers) const;

  std::shared_ptr<const Recording> recording_;
  BufferAtEvent result_;
  /// Shared between the copies of a job, so that the source is read once.
  std::shared_ptr<Source> source_;
};

}  // namespace seamscope
