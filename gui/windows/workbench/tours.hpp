#pragma once

#include "gui/model/tour/tour_file.hpp"
#include "gui/windows/presentation/presentation_window.hpp"
#include "gui/windows/tour_editor/tour_editor.hpp"
#include "gui/windows/workbench/workbench.hpp"

namespace seamscope {

/// Holds the window's tour, and moves between the workbench and the presentation.
class Tours : public QObject {
  Q_OBJECT

 public:
  explicit Tours(const Workbench& workbench) : workbench_(workbench) {}

  /// The window's tour; empty for the built-in one.
  const std::filesystem::path& path() const { return tour_.path; }
  /// The scene that the workbench was last put on, or at which the presentation was left.
  std::optional<int> place() const { return place_; }
  /// Null unless it is presenting.
  PresentationWindow* presentationWindow() const { return presentationWindow_.get(); }

  // Opens a tour, or the built-in one for an empty path, and puts the workbench on its first scene. This and
  // the functions below report errors with failed().
  void open(const std::filesystem::path& path);
  /// Makes this the window's tour, and leaves the workbench as it is.
  void setTour(Tour tour);
  void goTo(int index);
  void addView(const std::filesystem::path& path, const QString& caption);
  void saveState(const std::filesystem::path& path);
  /// Each saves a tour there, and opens it in the editor.
  void startNew(const std::filesystem::path& path);
  void copyBuiltIn(const std::filesystem::path& path);
  /// The window's tour must have a file.
  void edit();

  /// Presents what the workbench shows, and then the rest of the tour.
  void present();
  void presentFrom(int index, double autoplaySeconds = 0);
  /// Presents a tour of one scene, which does not become the window's tour.
  void presentAlone(const Tour& single, double autoplaySeconds);
  /// Goes back to the workbench, which takes over the job that was being presented.
  void leavePresentation();
  /// Ends the presentation, if there is one, and leaves the workbench as it is.
  void closePresentation();

  /// The heading of each scene, or none if the tour cannot be read.
  QStringList headings();
  /// Reads the file again, which its author may have edited. Throws Error.
  const Tour& current();

 signals:
  void changed();
  void said(const QString& message);
  void failed(const QString& message);

 private:
  void attempt(const std::function<void()>& work);
  void openPresentation(Tour tour, int index, double autoplaySeconds);
  void restore(const TourScene& scene);
  void closeEditor();
  /// A text that is the same whenever the workbench has the same job on the same image.
  std::string jobText() const;

  Workbench workbench_;
  /// It has no scenes until they are first needed.
  Tour tour_;
  std::optional<int> place_;
  /// The jobText() from when the workbench was put on that scene.
  std::string placedJob_;
  /// The index of the extra slide that shows the workbench's own view, if there is one.
  std::optional<int> workbenchSlide_;
  std::unique_ptr<PresentationWindow> presentationWindow_;
  std::unique_ptr<TourEditor> editor_;
  int newestRequest_ = 0;
};

}  // namespace seamscope
