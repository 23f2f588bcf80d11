#include "gui/engine/sweep_model.hpp"

#include "gui/engine/job_tools.hpp"
#include "gui/model/jobs.hpp"

namespace seamscope {
namespace {

bool sameButForBlock(const Job& first, const Job& second) {
  const auto rest = [](const Job& job) {
    return std::tie(job.conversion, job.device, job.tolerance, job.shake, job.seed, job.scope, job.runs);
  };
  return first.image.isSameAs(second.image) && sameKernels(first, second) && rest(first) == rest(second);
}

}  // namespace

SweepModel::SweepModel(Session& session, std::vector<BlockSize> blocks, Keeps keeps)
    : session_(session), blocks_(std::move(blocks)), keeps_(keeps) {
  // This signal comes after the job has been submitted, so the sweep queues behind it.
  connect(&session.worker(), &JobWorker::started, this, [this] {
    if (!sameButForBlock(job_, wantedJob())) clear();
    resume();
  });
}

void SweepModel::setBlocks(std::vector<BlockSize> blocks) {
  blocks_ = std::move(blocks);
  restart();
}

void SweepModel::setActive(bool active) {
  if (std::exchange(active_, active) == active) return;
  if (state_ == State::Running) session_.worker().dropBatch();
  if (state_ == State::Cancelled) state_ = State::Waiting;
  resume();
}

void SweepModel::restart() {
  clear();
  resume();
}

Job SweepModel::wantedJob() const {
  Job job = session_.job();

  job.shake = job.isShaken();
  job.runs = std::max(job.runs, defaultSweepRuns);
  return job;
}

void SweepModel::clear() {
  if (state_ == State::Running) session_.worker().dropBatch();
  job_ = wantedJob();
  sweeper_ = std::make_shared<Sweeper>(job_);
  sweep_.clear();
  state_ = State::Waiting;
  emit cleared();
  emit changed();
}

void SweepModel::resume() {
  if (!active_ || state_ != State::Waiting || job_.image.empty()) return;
  const auto add = [this](const SweptBlock& swept) {
    sweep_.push_back(swept);
    emit changed();
  };
  using Batch = JobWorker::Batch;
  const auto work = [add, sweeper = sweeper_, keeps = keeps_, device = job_.device,
                     rest = std::vector(blocks_.begin() + std::ssize(sweep_), blocks_.end())](
                        JobTools& tools, Progress& progress, const Batch::Post& post) {
    sweeper->run(rest, tools.forSweep(device), progress, [&](const SweptBlock& swept) {
      post([add, kept = keeps == Keeps::Pictures ? swept : swept.figuresOnly()] { add(kept); });
    });
  };
  session_.worker().submit(Batch{work, std::bind_front(&SweepModel::end, this)});
  state_ = State::Running;
  emit changed();
}

void SweepModel::end(JobWorker::Batch::Ending ending, const QString& message) {
  using enum JobWorker::Batch::Ending;
  failure_ = message;
  state_ = sweep_.size() == blocks_.size() ? State::Complete
           : ending == Failed              ? State::Failed
           : ending == Cancelled           ? State::Cancelled
                                           : State::Waiting;
  emit changed();
}

}  // namespace seamscope
