#pragma once

#include "gui/model/tour/scene_result.hpp"

namespace seamscope {

/// Records the programs that scenes show, or reads their captures. It keeps the last one, so that scenes
/// about one program share a run. It serves one thread, and its functions throw Error or Cancelled.
class ScenePrograms {
 public:
  /// A job that shows the scene's buffer. This also fills in the result's event and its list of events.
  Job jobOf(const SceneProgram& program, const std::string& device, SceneResult& result, Progress& progress);

 private:
  std::shared_ptr<const ProgramOutcome> record(const SceneProgram& program, const std::string& device,
                                               Progress& progress);

  std::string lastKey_;
  std::shared_ptr<const ProgramOutcome> last_;
};

/// Gives the outcome the device that ran the program, and puts first the finding that concerns the event.
void turnToEvent(SceneResult& result);

}  // namespace seamscope
