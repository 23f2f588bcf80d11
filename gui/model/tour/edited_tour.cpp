#include "gui/model/tour/edited_tour.hpp"

#include <fmt/format.h>

#include "core/support/text_file.hpp"
#include "gui/model/tour/tour_file.hpp"

namespace seamscope {

EditedTour::EditedTour(const std::filesystem::path& path) : now_{readTextFile(path)} {
  now_.tour = parseTour(now_.text, absolute(path));
}

void EditedTour::change(const std::function<void(TourText&)>& edit, const std::string& group) {
  requireUnchanged();
  TourText text(now_.text, tour().path);
  const std::string before = text.text();
  edit(text);
  if (text.text() != before) adopt(saveTourText(tour().path, text.text()), group);
}

bool EditedTour::reload() {
  const std::string text = readTextFile(tour().path);
  if (text == now_.text) return false;
  adopt({text, parseTour(text, tour().path)}, "");
  return true;
}

/// A change is meant for the scenes that were on the screen, and these may have moved since.
void EditedTour::requireUnchanged() {
  if (reload()) {
    throw Error(fmt::format("{} has been changed outside this window, and is now shown as it is. Try again.",
                            tour().path.filename().string()));
  }
}

void EditedTour::step(std::vector<std::string>& from, std::vector<std::string>& to) {
  requireUnchanged();
  if (from.empty()) return;
  to.push_back(std::exchange(now_, saveTourText(tour().path, from.back())).text);
  from.pop_back();
  group_.clear();
}

void EditedTour::adopt(SavedTour next, const std::string& group) {
  if (group.empty() || group != group_) earlier_.push_back(now_.text);
  later_.clear();
  group_ = group;
  now_ = std::move(next);
}

}  // namespace seamscope
