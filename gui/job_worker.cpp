#include "gui/job_worker.hpp"

#include "gpu/cuda/cuda_device.hpp"
#include "gpu/devices.hpp"
#include "gui/display/frame_builder.hpp"
#include "gui/display/opengl.hpp"

namespace seamscope {

/// In the order in which they need each other.
struct JobWorker::Backend {
  explicit Backend(QOffscreenSurface& surface) : context(surface) {}

  SharedContext context;
  Devices devices;
  Checker checker;
  FrameBuilder frames;
};

JobWorker::JobWorker() : surface_(std::make_unique<OffscreenSurface>()) {
  inbox_.moveToThread(&thread_);
  thread_.setObjectName("jobs");
  thread_.start();
  QMetaObject::invokeMethod(&inbox_, [this] { findGpus(); });
}

JobWorker::~JobWorker() {
  if (current_) current_->cancel();
  QMetaObject::invokeMethod(&inbox_, [this] {
    backend_.reset();
    thread_.quit();
  });
  thread_.wait();
}

void JobWorker::submit(Job job) {
  if (current_) current_->cancel();
  current_ = std::make_shared<Progress>();
  QMetaObject::invokeMethod(&inbox_,
                            [this, job = std::move(job), progress = current_] { run(job, progress); });
  emit started();
}

void JobWorker::cancel() {
  if (!current_) return;
  std::exchange(current_, nullptr)->cancel();
  QMetaObject::invokeMethod(&inbox_, [this] {
    if (backend_) backend_->checker.stopBackgroundWork();
  });
  emit cancelled();
}

void JobWorker::run(const Job& job, const std::shared_ptr<Progress>& progress) {
  try {
    progress->checkpoint();
    if (!backend_) backend_ = std::make_unique<Backend>(*surface_);
    Device& device = backend_->devices.open(job.device);
    backend_->frames.begin(job, device.info(), [this, progress](const Frame& frame) {
      post(progress, [this, frame] { emit frameReady(frame); });
    });
    Outcome outcome = backend_->checker.check(job, device, *progress, backend_->frames);
    if (job.device == "auto") outcome.addNotes(backend_->devices.notes());
    post(progress, [this, outcome = std::move(outcome)] {
      current_ = nullptr;
      emit finished(outcome);
    });
  } catch (const std::exception&) {  // Cancelled too, whose report post() drops
    post(progress, [this, message = QString::fromStdString(currentErrorMessage()),
                    outOfMemory = currentErrorIsOutOfMemory()] {
      current_ = nullptr;
      emit failed(message, outOfMemory);
    });
  }
}

void JobWorker::findGpus() {
  QStringList names;
  for (const Gpu& gpu : cudaStatus().gpus) names << QString::fromStdString(gpu.name);
  QMetaObject::invokeMethod(this, [this, names] { emit gpusFound(names); });
}

void JobWorker::post(const std::shared_ptr<Progress>& job, std::function<void()> report) {
  QMetaObject::invokeMethod(this, [this, job, report = std::move(report)] {
    if (job == current_) report();
  });
}

}  // namespace seamscope
