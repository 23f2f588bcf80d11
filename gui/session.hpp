#pragma once

#include <QTimer>

#include "gui/files/document.hpp"
#include "gui/job_worker.hpp"

namespace seamscope {

/// What the window is working on: the open image, the job, and what came of it.
class Session : public QObject {
  Q_OBJECT

 public:
  enum class State {
    /// Too briefly to be worth showing; most jobs end in this state, and the window does not flicker.
    Starting,
    Running,
    Finished,
    Cancelled,
    Failed,
  };

  explicit Session(Job job);

  JobWorker& worker() { return worker_; }
  const Document& document() const { return document_; }
  const Job& job() const { return job_; }
  State state() const { return state_; }
  /// Null unless the state is Finished.
  const Outcome* outcome() const { return outcome_ ? &*outcome_ : nullptr; }
  /// When the state is Failed.
  const QString& failure() const { return failure_; }

  // Each of these three starts the job.
  void open(const Document& document);
  /// The job's image is ignored.
  void setJob(Job job);
  void run();

 signals:
  void documentChanged();
  void stateChanged();
  /// The new image needed too much memory, and the one before is open again.
  void documentRefused(const QString& message);

 private:
  void enter(State state);
  void finish(const Outcome& outcome);
  void fail(const QString& message, bool outOfMemory);

  Document document_;
  /// The last on which a job finished.
  Document provenDocument_;
  Job job_;
  State state_ = State::Starting;
  std::optional<Outcome> outcome_;
  QString failure_;
  QTimer patience_;
  JobWorker worker_;
};

}  // namespace seamscope
