#pragma once

#include <QMainWindow>

#include "core/command/command_line.hpp"
#include "gui/engine/event_selection.hpp"
#include "gui/engine/file_watch.hpp"
#include "gui/engine/picture_feed.hpp"
#include "gui/widgets/files/image_opener.hpp"
#include "gui/widgets/files/image_saver.hpp"

namespace seamscope {

class Banner;
class Exports;
class HistorySession;
class Pages;
class ReportSplitter;
class Tours;
struct Docks;
struct Workbench;

/// Lays the panels out, and wires them to the session.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// Nothing is open until the opener is given something.
  /// `recipeFile` is where the job's recipe came from.
  explicit MainWindow(const Job& job, const std::filesystem::path& recipeFile = {});
  ~MainWindow() override;

  Session& session() { return session_; }
  Inspection& inspection() { return inspection_; }
  const PictureFeed& pictureFeed() const { return pictureFeed_; }
  ImageOpener& opener() { return opener_; }
  ProgramSession& program() { return program_; }
  EventSelection& events() { return events_; }
  /// Runs the line's program, or opens `captureFile` if there is one.
  void openProgram(const ProgramLine& line, const QString& captureFile = {});
  /// Offers to open the user's own code, above the built-in example.
  void invite();
  HistorySession& history();
  /// Shows that pixel's history, as soon as there is a result. z is its slice in a volume.
  void explainPixel(const std::array<int, 3>& place);
  Tours& tours() { return *tours_; }
  Exports& exports() { return *exports_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOutPanels(const std::filesystem::path& recipeFile);
  void connectViews();
  void connectFiles();
  void connectKernelFiles();
  void connectProgram();
  void connectWatches();
  void connectTours();
  void showSaved(const QString& path, const QString& losses);

  Session session_;
  /// It is declared after the session, since it draws from the job worker's textures.
  PictureWorker pictureWorker_;
  Inspection inspection_;
  PictureFeed pictureFeed_;
  ProgramSession program_;
  EventSelection events_;
  ImageOpener opener_;
  ImageSaver saver_;
  /// These watch the image and the files that it is compared with.
  std::array<FileWatch, 3> watches_;

  Pages* pages_;
  Banner* banner_;
  ReportSplitter* splitter_ = nullptr;
  std::unique_ptr<Docks> docks_;
  std::unique_ptr<const Workbench> workbench_;
  std::unique_ptr<Tours> tours_;
  std::unique_ptr<Exports> exports_;
};

}  // namespace seamscope
