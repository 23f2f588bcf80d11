#include "gui/session.hpp"

namespace seamscope {

Session::Session(Job job) : job_(std::move(job)) {
  patience_.setSingleShot(true);
  patience_.setInterval(350);
  connect(&patience_, &QTimer::timeout, this, [this] { enter(State::Running); });
  connect(&worker_, &JobWorker::finished, this, &Session::finish);
  connect(&worker_, &JobWorker::failed, this, &Session::fail);
  connect(&worker_, &JobWorker::cancelled, this, [this] { enter(State::Cancelled); });
}

void Session::open(const Document& document) {
  document_ = document;
  emit documentChanged();
  run();
}

void Session::setJob(Job job) {
  job_ = std::move(job);
  run();
}

void Session::run() {
  job_.image = document_.image;
  if (job_.image.empty()) return;
  outcome_.reset();
  worker_.submit(job_);
  // A run of quick changes counts as one long job.
  if (state_ == State::Running || patience_.isActive()) return;
  enter(State::Starting);
  patience_.start();
}

void Session::enter(State state) {
  patience_.stop();
  state_ = state;
  emit stateChanged();
}

void Session::finish(const Outcome& outcome) {
  provenDocument_ = document_;
  outcome_ = outcome;
  outcome_->addNotes(document_.notes);
  enter(State::Finished);
}

void Session::fail(const QString& message, bool outOfMemory) {
  if (outOfMemory && !provenDocument_.image.empty() && !provenDocument_.image.isSameAs(document_.image)) {
    const QString refused = document_.name;
    open(provenDocument_);
    return emit documentRefused(tr("Cannot filter \"%1\". %2").arg(refused, message));
  }
  failure_ = message;
  enter(State::Failed);
}

}  // namespace seamscope
