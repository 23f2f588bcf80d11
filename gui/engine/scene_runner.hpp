#pragma once

#include "gui/engine/job_worker.hpp"
#include "gui/engine/scene_program.hpp"
#include "gui/model/tour/scene_result.hpp"

namespace seamscope {

/// Runs a tour's scenes, one at a time, on a JobWorker of its own. Call it only on the interface thread.
class SceneRunner {
 public:
  using Done = std::function<void(std::shared_ptr<const SceneResult>)>;

  explicit SceneRunner(std::string device) : device_(std::move(device)) {}

  /// Cancels the scene before, whose `done` is then never called. Given the `earlier` result of the same
  /// scene, it adds one more run to that result.
  void run(TourScene scene, std::shared_ptr<const SceneResult> earlier, Done done);
  /// Null when no scene is running.
  const Progress* progress() const { return worker_.batchProgress(); }

 private:
  Document open(const SceneImage& image);
  SceneResult compute(const TourScene& scene, const SceneResult* earlier, JobTools& tools,
                      Progress& progress);

  const std::string device_;
  // Only the worker's thread uses these two. The image is the last one that was generated.
  SceneImage generated_;
  ScenePrograms programs_;
  JobWorker worker_{"scenes"};
};

}  // namespace seamscope
