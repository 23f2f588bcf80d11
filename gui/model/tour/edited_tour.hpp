#pragma once

#include <functional>

#include "gui/model/tour/tour_saving.hpp"
#include "gui/model/tour/tour_text.hpp"

namespace seamscope {

/// A tour's file, to which each change is saved at once, and the changes that can be undone. Whatever throws
/// an Error leaves the file as it was.
class EditedTour {
 public:
  explicit EditedTour(const std::filesystem::path& path);

  const Tour& tour() const { return now_.tour; }

  /// Changes in a row that have the same `group`, such as the words of a caption, are undone together.
  void change(const std::function<void(TourText&)>& edit, const std::string& group = {});
  bool canUndo() const { return !earlier_.empty(); }
  bool canRedo() const { return !later_.empty(); }
  void undo() { step(earlier_, later_); }
  void redo() { step(later_, earlier_); }

  /// Takes over what something else has saved, as one more change. Returns whether there was any.
  bool reload();

 private:
  void requireUnchanged();
  void step(std::vector<std::string>& from, std::vector<std::string>& to);
  void adopt(SavedTour next, const std::string& group);

  SavedTour now_;
  std::vector<std::string> earlier_;
  std::vector<std::string> later_;
  std::string group_;
};

}  // namespace seamscope
