#include "gui/engine/program_session.hpp"

#include <csignal>

#include "core/replay/captured_buffer.hpp"
#include "core/support/input_files.hpp"
#include "gpu/program_device.hpp"
#include "gui/engine/background.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

ProgramSession::ProgramSession(Session& session) : session_(session) {
  connect(&session, &Session::jobChanged, this, [this] {
    if (!isOpen() || session_.job().abilities().fromCapture) return;
    forget();
    emit openChanged();
  });
  connect(&session, &Session::stopWanted, this, [this] {
    if (!control_) return;
    // As with Ctrl+C, what the program has done so far is still shown.
    if (control_->progress.phase() == Phase::RunningProgram) return void(control_->signal = SIGINT);
    std::exchange(control_, nullptr)->progress.cancel();
    session_.refuse(tr("It was stopped before it had started."), {});
  });
}

ProgramSession::~ProgramSession() {
  forget();
}

void ProgramSession::forget() {
  if (control_) std::exchange(control_, nullptr)->progress.cancel();
  name_.clear();
  job_.reset();
  caller_.reset();
  outcome_.reset();
  errors_.clear();
  watches_.clear();
}

void ProgramSession::begin(const QString& name, std::optional<ProgramJob> job,
                           std::vector<IgnoreRule> ignored, std::optional<std::pair<Document, Job>> caller) {
  forget();
  caller_ = std::move(caller);
  name_ = QFileInfo(name).fileName();
  job_ = std::move(job);
  ignored_ = std::move(ignored);
  session_.showCaptured({.name = name_}, {.workload = CapturedBuffer(name_.toStdString(), nullptr),
                                          .device = session_.job().device});
  emit openChanged();
}

void ProgramSession::run(ProgramJob job, std::vector<IgnoreRule> ignored) {
  job.options.keepsContents = true;
  if (job.device == "auto" && !job.request.sources.empty() && session_.job().device == "emulator")
    job.device = "emulator";
  begin(toQString(job.request.name()), job, std::move(ignored));
  runAgain();
}

bool ProgramSession::mayReplay() const {
  return !session_.job().abilities().showsChange() || !outcome_ || outcome_->recording.path.empty() ||
         trusted_.lock() == outcome_;
}

void ProgramSession::trust() {
  if (mayReplay()) return;
  trusted_ = outcome_;
  emit trusted();
}

void ProgramSession::runAgain() {
  if (!job_) return;
  watches_.clear();
  watchSources();
  load([job = *job_](ProgramControl& control) { return runProgram(withDeviceChosen(job), control); });
}

void ProgramSession::open(const QString& captureFile, std::vector<IgnoreRule> ignored) {
  begin(captureFile, std::nullopt, std::move(ignored));
  markAsInput(captureFile.toStdString());
  load([captureFile](ProgramControl& /*control*/) { return openCapture(captureFile.toStdString()); });
}

void ProgramSession::openCall() {
  const Outcome* outcome = session_.outcome();
  if (outcome == nullptr || !outcome->recordCall) return;
  const CallRecorder record = outcome->recordCall;
  begin(toQString(outcome->kernel->call->entry + "()"), std::nullopt, {},
        std::pair(session_.document(), session_.job()));
  load(record);
}

void ProgramSession::closeCall() {
  if (const auto caller = caller_) session_.restore(caller->first, caller->second, {}, nullptr);
}

void ProgramSession::load(const std::function<Recording(ProgramControl&)>& record) {
  if (control_) control_->progress.cancel();
  const auto control = control_ = std::make_shared<ProgramControl>();
  const auto errors = std::make_shared<std::vector<SourceMessage>>();
  const auto end = [this, control, errors] {
    if (control != control_) return false;
    control_.reset();
    errors_ = *errors;
    return true;
  };
  session_.waitFor({control, &control->progress});
  inBackground(
      *this,
      [record, control, errors, ignored = ignored_] {
        try {
          return std::make_shared<const ProgramOutcome>(judgeCapture(record(*control), ignored));
        } catch (const CompileError& error) {
          *errors = error.messages();
          throw;
        }
      },
      [this, end](const std::shared_ptr<const ProgramOutcome>& outcome) {
        if (!end()) return;
        outcome_ = outcome;
        watchSources();
        emit captured();
      },
      [this, end](const QString& message) {
        if (!end()) return;
        watchSources();
        session_.refuse(message, errors_);
      });
}

void ProgramSession::save(const QString& path) {
  if (!outcome_) return;
  inBackground(
      *this,
      [outcome = outcome_, path] {
        outcome->recording.store->save(outcome->capture(), path.toStdString());
        return path;
      },
      [this](const QString& name) {
        emit saved(name, tr("It holds your source files and the contents of your buffers."));
      },
      [this](const QString& message) { emit failed(message); });
}

std::vector<std::string> ProgramSession::files() const {
  std::vector<std::string> all = job_ ? job_->request.sources : std::vector<std::string>();
  const auto add = [&](const std::string& file) {
    const auto isSame = [&](const std::string& other) { return pathOf(other) == pathOf(file); };
    if (!file.empty() && std::ranges::none_of(all, isSame)) all.push_back(file);
  };
  for (const SourceText& file : outcome_ ? outcome_->capture().files : std::span<const SourceText>())
    add(file.path);
  for (const SourceMessage& error : errors_) add(error.place.file);
  return all;
}

QString ProgramSession::pathOf(const std::string& file) const {
  return job_ ? absolutePathOf(job_->folder / file) : toQString(file);
}

void ProgramSession::watchSources() {
  for (const std::string& file : job_ ? files() : std::vector<std::string>()) {
    const QString path = pathOf(file);
    const auto [entry, isNew] = watches_.try_emplace(path);
    if (!isNew) continue;
    markAsInput(path.toStdString());
    entry->second.follow(path, FileStamp::of(path));
    // Queued, since running again replaces the watch.
    connect(
        &entry->second, &FileWatch::changed, this,
        [this](const QString& changed) {
          emit sourceChanged(changed);
          runAgain();
        },
        Qt::QueuedConnection);
  }
}

}  // namespace seamscope
