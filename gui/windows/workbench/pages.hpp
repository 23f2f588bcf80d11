#pragma once

#include <QStackedWidget>

#include "gui/widgets/memory/memory_page.hpp"
#include "gui/widgets/program/table_page.hpp"
#include "gui/widgets/sweep/sweep_page.hpp"
#include "gui/widgets/views/view_area.hpp"

namespace seamscope {

/// The middle of the window: the views of one job, the sweep, the cost of memory accesses, or a program's
/// buffer that is no image.
class Pages : public QStackedWidget {
  Q_OBJECT

 public:
  Pages(Session& session, Inspection& inspection, ProgramSession& program, PictureWorker& pictureWorker);

  ViewArea& views() const { return *views_; }
  SweepPage& sweep() const { return *sweep_; }
  bool showsSweep() const { return currentWidget() == sweep_; }
  void setShowsSweep(bool sweep);
  MemoryPage& memory() const { return *memory_; }
  bool showsMemory() const { return currentWidget() == memory_; }
  void setShowsMemory(bool memory);
  /// False while the sweep or the memory page has their place.
  bool showsViews() const { return !showsSweep() && !showsMemory(); }
  void showViews();
  /// Gives the focus to the first view. A focus proxy would trap Tab there.
  void takeFocus();
  /// The camera of the page that is shown.
  Camera& camera() const { return showsSweep() ? sweep_->gallery().camera() : views_->camera(); }

 signals:
  void zoomChanged();

 private:
  void turnTo(QWidget* page);
  QWidget* pageOfJob() const;

  Session& session_;
  ViewArea* views_;
  SweepPage* sweep_;
  MemoryPage* memory_;
  TablePage* table_;
};

}  // namespace seamscope
