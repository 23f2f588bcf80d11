#include "gui/engine/memory_session.hpp"

#include "core/check/memory_count.hpp"
#include "core/excerpt/job_source.hpp"
#include "core/replay/captured_buffer.hpp"
#include "core/replay/program_memory.hpp"
#include "core/trace/trace_request.hpp"
#include "gpu/devices.hpp"

namespace seamscope {
namespace {

std::shared_ptr<const MemoryCost> costBehind(const Outcome& outcome, Device& emulator, Progress& progress) {
  const auto* buffer = outcome.job.workload.as<CapturedBuffer>();
  if (buffer == nullptr) return memoryCostOf(outcome, emulator, progress);
  if (buffer->whyNoPicture) return std::make_shared<const MemoryCost>(uncounted(*buffer->whyNoPicture));
  return memoryCostOf({buffer->program, &buffer->program->recording}, buffer->shown.event, emulator,
                      progress);
}

ReadSource sourcesBehind(const Outcome& outcome) {
  const auto* buffer = outcome.job.workload.as<CapturedBuffer>();
  if (buffer == nullptr || !buffer->program) return sourcesOf(outcome.job);
  return [program = buffer->program](const std::string& file) { return sourcesOf(program->capture())(file); };
}

/// Another seed, as in a loop, or another buffer of one event changes no count.
bool costsTheSame(const Outcome& first, const Outcome& second) {
  const auto* one = first.job.workload.as<CapturedBuffer>();
  const auto* other = second.job.workload.as<CapturedBuffer>();
  if (one != nullptr && other != nullptr) {
    return one->program == other->program && one->shown.event == other->shown.event &&
           one->whyNoPicture == other->whyNoPicture;
  }
  return first.emulatorPlan && second.emulatorPlan && sameWork(*first.emulatorPlan, *second.emulatorPlan);
}

}  // namespace

MemorySession::MemorySession(const Inspection& inspection, ProgramSession& program)
    : inspection_(inspection), program_(program), thread_("memory", [this] { devices_.reset(); }) {
  connect(&inspection, &Inspection::outcomeChanged, this, &MemorySession::follow);
  connect(&program, &ProgramSession::trusted, this, &MemorySession::follow);
}

MemorySession::~MemorySession() {
  if (running_) running_->cancel();
}

void MemorySession::setWanted(bool wanted) {
  wanted_ = wanted;
  follow();
}

bool MemorySession::awaitsTrust() const {
  return !program_.mayReplay();
}

void MemorySession::follow() {
  const std::shared_ptr<const Outcome> outcome = wanted_ && !awaitsTrust() ? inspection_.outcome() : nullptr;
  if (outcome && outcome_ && costsTheSame(*outcome, *outcome_)) return;
  outcome_ = outcome;
  if (!outcome) cost_ = nullptr;
  if (running_) {
    running_->cancel();
  } else if (outcome) {
    start();
  }
  emit changed();
}

void MemorySession::start() {
  running_ = std::make_shared<Progress>();
  thread_.post([this, outcome = outcome_, progress = running_] {
    std::shared_ptr<const MemoryCost> cost;
    try {
      if (!devices_) devices_ = std::make_unique<Devices>();
      cost = costBehind(*outcome, devices_->open("emulator"), *progress);
    } catch (const Cancelled&) {  // another outcome is wanted, or none
    } catch (const std::exception&) {
      cost = std::make_shared<const MemoryCost>(uncounted(currentErrorMessage()));
    }
    QMetaObject::invokeMethod(this, [this, outcome, cost] {
      running_ = nullptr;
      if (cost && outcome == outcome_) {
        cost_ = cost;
        sources_ = sourcesBehind(*outcome);
      } else if (outcome_) {
        start();
      }
      emit changed();
    });
  });
}

}  // namespace seamscope
