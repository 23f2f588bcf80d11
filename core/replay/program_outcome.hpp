#pragma once

#include "core/capture_diagnosis/program_diagnosis.hpp"
#include "core/check/checker.hpp"
#include "core/excerpt/excerpt.hpp"
#include "core/recipe/recipe.hpp"
#include "core/replay/buffer_picture.hpp"

namespace seamscope {

/// A buffer as one event left it.
struct BufferAtEvent {
  std::size_t event = 0;
  std::size_t buffer = 0;
  bool operator==(const BufferAtEvent&) const = default;
};

/// --event and --buffer. What is not given is chosen: the last download, and the event's largest output.
struct BufferRequest {
  std::optional<std::size_t> event;
  std::string name;
};

/// Throws an Error that says what there is.
BufferAtEvent chooseBuffer(const Capture& capture, const BufferRequest& request);
/// The use that wrote it, or else that read it. The event must have one.
const BufferUse& useAt(const Capture& capture, const BufferAtEvent& place);

/// A judged capture.
struct ProgramOutcome {
  Recording recording;
  Verdict verdict = Verdict::Match;
  std::vector<Finding> findings;
  std::vector<std::string> notes;
  /// The rules by which findings were given as notes instead.
  std::vector<IgnoreRule> ignored;
  /// Set where a buffer was compared with a reference, or with another run's.
  std::optional<Outcome> comparison;
  BufferAtEvent compared;
  /// The other run, in a comparison of two.
  std::filesystem::path otherRun;
  /// A pixel's history, for the reports.
  std::shared_ptr<const Explanation> explanation;
  /// Set by --memory.
  std::shared_ptr<const MemoryCost> memory;

  const Capture& capture() const { return recording.capture; }
};

/// It refers to the capture.
ReadSource sourcesOf(const Capture& capture);

ProgramOutcome judgeCapture(Recording recording, const std::vector<IgnoreRule>& ignored);

/// Compares the buffer with a picture, and adds what that shows. With no event or name, it is the last
/// download of the picture's size. `job` has the tolerance and scope, and `device` only holds the pictures.
/// Throws Error.
void judgeAgainst(ProgramOutcome& outcome, const ImageFile& reference, const BufferRequest& request,
                  const Job& job, Device& device);

/// Lines up two runs, and finds the first event whose output differs by more than rounding. The second is the
/// reference. Throws Error.
ProgramOutcome compareCaptures(Recording first, const Recording& second, const Job& job, Device& device);

}  // namespace seamscope
