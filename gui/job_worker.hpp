#pragma once

#include <QThread>

#include "core/job/outcome.hpp"
#include "gui/display/frame.hpp"

class QOffscreenSurface;

namespace seamscope {

/// Runs jobs on a thread of its own. The newest wins: it cancels the one before, of which no more is heard.
/// Everything public, signals too, is on the interface thread.
class JobWorker : public QObject {
  Q_OBJECT

 public:
  JobWorker();
  ~JobWorker() override;

  void submit(Job job);
  void cancel();

  /// Null when no job is running.
  const Progress* progress() const { return current_.get(); }

 signals:
  void started();
  void frameReady(const seamscope::Frame& frame);
  // A job that is not replaced ends in one of these three.
  void finished(const seamscope::Outcome& outcome);
  void failed(const QString& message, bool outOfMemory);
  void cancelled();
  /// Once; by CUDA's ordinal.
  void gpusFound(const QStringList& names);

 private:
  struct Backend;

  void run(const Job& job, const std::shared_ptr<Progress>& progress);
  void findGpus();
  /// From the worker: calls `report` on the interface thread, unless that job has been replaced by then.
  void post(const std::shared_ptr<Progress>& job, std::function<void()> report);

  std::shared_ptr<Progress> current_;
  std::unique_ptr<QOffscreenSurface> surface_;
  QThread thread_;
  /// Lives on the thread, so that calls can be queued there.
  QObject inbox_;
  /// Made, used and destroyed on the thread.
  std::unique_ptr<Backend> backend_;
};

}  // namespace seamscope
