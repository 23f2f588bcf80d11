#pragma once

#include <QMainWindow>

#include "gui/files/image_opener.hpp"
#include "gui/files/image_saver.hpp"
#include "gui/session.hpp"

namespace seamscope {

class Banner;
class ViewArea;

/// Lays the panels out, and wires them to the session.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// Nothing is open until the opener is given something.
  explicit MainWindow(const Job& job);
  ~MainWindow() override;

  Session& session() { return session_; }
  ImageOpener& opener() { return opener_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void layOutPanels();
  void connectViews();
  void connectFiles();

  Session session_;
  ImageOpener opener_;
  ImageSaver saver_;
  ViewArea* views_;
  Banner* banner_;
};

}  // namespace seamscope
