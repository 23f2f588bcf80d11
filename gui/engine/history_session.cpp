#include "gui/engine/history_session.hpp"

#include "core/history/job_historian.hpp"
#include "core/replay/capture_historian.hpp"
#include "core/replay/captured_buffer.hpp"
#include "core/trace/trace_request.hpp"
#include "gpu/devices.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

struct HistorySession::Tools {
  /// Makes the historian that of this outcome, and gives the address of one of its result's pixels.
  PixelAddress turnTo(const std::shared_ptr<const Outcome>& next, Pixel pixel) {
    Device& emulator = devices.open("emulator");
    if (const auto* buffer = next->job.workload.as<CapturedBuffer>()) {
      if (buffer->whyNoPicture) throw Error(*buffer->whyNoPicture);
      if (std::exchange(program, buffer->program) != buffer->program || !ofCapture)
        ofCapture.emplace(program, emulator);
      ofCapture->setShape(buffer->shown.buffer, buffer->shownShape);
      historian = &*ofCapture;
      return {buffer->shown.buffer, buffer->shown.event + 1, buffer->pixelInBuffer(pixel)};
    }
    if (outcome != next || !ofJob) {
      // Another run of the same plan needs no new replay of all its blocks.
      Outcome copy = *next;
      if (plan && copy.emulatorPlan && sameWork(*plan, *copy.emulatorPlan)) copy.emulatorPlan = plan;
      plan = copy.emulatorPlan;
      ofJob.emplace(std::move(copy), emulator.sandbox().trialTracer());
      outcome = next;
    }
    historian = &*ofJob;
    return ofJob->addressInResult(pixel);
  }

  std::shared_ptr<const Explanation> answer(const Request& request, Progress& progress) {
    const bool inResult = request.kind <= Request::Kind::Pin;
    const PixelAddress pinned = turnTo(request.outcome, inResult ? request.address.pixel : Pixel());
    if (request.kind != Request::Kind::Origin)
      return std::make_shared<const Explanation>(
          explain(*historian, inResult ? pinned : request.address, progress));
    std::optional<Explanation> origin = originOf(*historian, *request.from, progress);
    return origin ? std::make_shared<const Explanation>(std::move(*origin)) : nullptr;
  }

  Devices devices;
  std::shared_ptr<const Outcome> outcome;
  std::shared_ptr<const Plan> plan;
  std::shared_ptr<const ProgramOutcome> program;
  std::optional<JobHistorian> ofJob;
  std::optional<CaptureHistorian> ofCapture;
  Historian* historian = nullptr;
};

HistorySession::HistorySession(const Session& session, Inspection& inspection, ProgramSession& program)
    : session_(session),
      inspection_(inspection),
      program_(program),
      thread_("history", [this] { tools_.reset(); }) {
  connect(&inspection, &Inspection::probeChanged, this, &HistorySession::followPin);
  connect(&inspection, &Inspection::outcomeChanged, this, &HistorySession::followPin);
  connect(&program, &ProgramSession::trusted, this, [this] {
    outcome_ = nullptr;
    followPin();
  });
}

HistorySession::~HistorySession() {
  if (running_) running_->cancel();
}

void HistorySession::setWanted(bool wanted) {
  wanted_ = wanted;
  followPin();
}

void HistorySession::followPin() {
  const std::shared_ptr<const Outcome> outcome = wanted_ ? inspection_.outcome() : nullptr;
  const bool isNew = std::exchange(outcome_, outcome) != outcome;
  if (std::exchange(pin_, inspection_.pinned()) == pin_ && !isNew) return;
  // In a loop the next outcome would cancel every replay unfinished.
  if (running_ && (runningKind_ == Request::Kind::Origin || !outcome || (isNew && !session_.isLooping())))
    running_->cancel();
  waiting_.reset();
  originWanted_ = false;
  if (!outcome || !pin_ || !mayReplay()) {
    trail_.clear();
    publish(!outcome      ? tr("There is no result.")
            : mayReplay() ? tr("Click a pixel to see what wrote it, and what that read.")
                          : tr("A history compiles and runs the source in this capture. Do that only with a "
                               "capture that you trust."));
  }
  if (!outcome || !mayReplay() || (!pin_ && !isNew)) return;
  // The first history compiles the kernels and may replay every block, so that is done before the first
  // click.
  const Layout& result = outcome->resultLayout();
  ask({pin_ ? Request::Kind::Pin : Request::Kind::Prepare,
       outcome,
       {.pixel = pin_.value_or(Pixel{result.width / 2, result.height / 2})}});
}

void HistorySession::follow(const PixelAddress& address) {
  if (!trail_.empty() && !waiting_) ask({Request::Kind::Follow, outcome_, address});
}

void HistorySession::goToOrigin() {
  originWanted_ = isBusy() && pin_;
  if (!isBusy() && !trail_.empty()) ask({Request::Kind::Origin, outcome_, {}, trail_.back()});
}

void HistorySession::goBack() {
  if (trail_.size() < 2 || isBusy()) return;
  trail_.pop_back();
  publish();
}

void HistorySession::ask(Request request) {
  waiting_ = std::move(request);
  if (!running_) startWaiting();
}

void HistorySession::startWaiting() {
  const Request request = *std::exchange(waiting_, std::nullopt);
  running_ = std::make_shared<Progress>();
  runningKind_ = request.kind;
  thread_.post([this, request, progress = running_] {
    std::shared_ptr<const Explanation> answer;
    QString failure;
    try {
      if (!tools_) tools_ = std::make_unique<Tools>();
      answer = tools_->answer(request, *progress);
    } catch (const std::exception&) {
      failure = currentErrorText();
    }
    QMetaObject::invokeMethod(this, [this, request, answer, failure] { finish(request, answer, failure); });
  });
  emit changed();
}

void HistorySession::finish(const Request& request, std::shared_ptr<const Explanation> answer,
                            const QString& failure) {
  using enum Request::Kind;
  running_ = nullptr;
  // A loop's next run waits already, and the pixel is the same.
  const bool isRepeated =
      request.kind == Pin && pin_ == request.address.pixel && answer && session_.isLooping() && outcome_;
  const bool isCurrent = isRepeated || (!waiting_ && request.outcome == outcome_ &&
                                        pin_.has_value() == (request.kind != Prepare));
  if (waiting_) startWaiting();
  if (!isCurrent) return emit changed();
  if (request.kind == Prepare) return publish(failure.isEmpty() ? remark_ : failure);
  if (request.kind == Pin) trail_.clear();
  if (request.kind == Origin && failure.isEmpty() &&
      (!answer || answer->history.address == request.from->history.address)) {
    return publish(
        answer ? tr("This is where it first goes wrong.")
               : tr("No stray, racing or uninitialised read, and no seam, was found behind this pixel."));
  }
  if (answer) trail_.push_back(std::move(answer));
  publish(failure);
  if (std::exchange(originWanted_, false) && request.kind != Origin) goToOrigin();
}

void HistorySession::publish(const QString& remark) {
  remark_ = remark;
  inspection_.setExplanation(trail_.empty() ? nullptr : trail_.back());
  emit changed();
}

}  // namespace seamscope
