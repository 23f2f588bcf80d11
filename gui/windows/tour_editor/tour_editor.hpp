#pragma once

#include <QDialog>

#include "gui/model/tour/edited_tour.hpp"
#include "gui/windows/tour_editor/scene_form.hpp"

class QLabel;
class QLayout;
class QMenu;

namespace seamscope {

class LinePicker;
class SceneList;
class SlidePreview;

/// A window in which a tour's scenes are added, changed, moved and deleted. Each change is saved at once.
class TourEditor : public QDialog {
  Q_OBJECT

 public:
  /// What the main window shows, as a scene whose files lie beside that tour. It throws Error.
  using WindowScene = std::function<TourScene(const std::filesystem::path&)>;

  /// Throws an Error for a tour that cannot be read.
  TourEditor(const std::filesystem::path& path, const std::string& device, WindowScene windowScene,
             QWidget* parent);

  void choose(int index);
  /// Shows what something else has saved to the file.
  void reload();
  /// It stays open, once, if what was typed last cannot be saved.
  void done(int result) override;

 signals:
  void presentWanted(int index);
  /// The main window is to show it.
  void sceneWanted(int index);
  /// Scenes may now have other numbers.
  void scenesMoved();

 protected:
  void changeEvent(QEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QLayout* makeSceneColumn();
  QWidget* makeCodeColumn();
  QLayout* makeFooter();
  QMenu* makeAddMenu();

  const TourScene& scene() const { return file_.tour().scenes.at(index_); }
  int count() const { return static_cast<int>(file_.tour().scenes.size()); }
  std::string textOf(const TourScene& scene) const;
  void showProblem(const QString& message);
  /// Shows the message of what `work` throws, and returns whether it went through.
  bool attempt(const std::function<void()>& work);
  /// For a change to the list of scenes, after which the one at `next` is chosen.
  bool rearrange(int next, const std::function<void()>& work);
  void add(const std::function<std::string(const TourText&)>& make);
  void moveScene(int from, int to);
  void takeWindowScene();
  void setKeys(const KeyValues& keys);
  void setLines(const QString& typed);
  void showChosen();
  void showLines();
  void refresh();

  EditedTour file_;
  WindowScene windowScene_;
  int index_ = 0;
  SceneList* list_;
  SlidePreview* preview_;
  SceneForm* form_;
  LinePicker* picker_;
  QLineEdit* lines_;
  QLabel* sourceName_;
  QLabel* problem_;
  /// Each button, and when it is of use.
  std::vector<std::pair<QWidget*, std::function<bool()>>> conditions_;
};

}  // namespace seamscope
