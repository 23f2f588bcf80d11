#pragma once

#include "gui/widgets/sweep/gallery.hpp"

class QComboBox;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace seamscope {

class BlockChart;
class Legend;

/// The gallery and the charts of times and of memory accesses, under a sentence that sums up the one that is
/// shown.
class SweepPage : public QWidget {
  Q_OBJECT

 public:
  SweepPage(Session& session, const Inspection& inspection, PictureWorker& pictureWorker);
  ~SweepPage() override;

  Gallery& gallery() const { return *gallery_; }
  /// The model of the gallery or of the chart, whichever is shown.
  SweepModel& model() { return showsChart_ ? chartModel_ : galleryModel_; }
  bool showsChart() const { return showsChart_; }
  void setShowsChart(bool chart);
  /// Which chart that is. The emulator's times mean nothing, so it has only this one.
  bool chartsMemory() const { return prefersMemory_ || emulated_; }
  /// Heatmap or Result.
  View galleryView() const;
  void showGallery(const std::vector<BlockSize>& blocks, View view);
  /// The sweep that is shown, or the other one if only that has run.
  const Sweep& sweepToReport() const;
  /// Only an active page sweeps.
  void setActive(bool active);
  void takeFocus();

 signals:
  void tabChanged();

 private:
  QLayout* makeHeader();
  QWidget* makeGalleryTab();
  void followDevice(const Outcome* outcome);
  void setGalleryBlocks(const std::vector<BlockSize>& blocks);
  void readBlocks();
  void listBlocks();
  void chooseShowing();
  void refresh();

  Session& session_;
  SweepModel galleryModel_;
  SweepModel chartModel_;
  bool active_ = false;
  bool showsChart_ = false;
  bool prefersMemory_ = false;
  bool emulated_ = true;
  Gallery* gallery_;
  BlockChart* chart_;
  QStackedWidget* tabs_;
  ElidedLabel* summary_;
  ElidedLabel* reason_;
  QProgressBar* progress_;
  QPushButton* button_;
  QComboBox* view_;
  QComboBox* against_;
  QLineEdit* blocks_;
  QLabel* problem_;
};

}  // namespace seamscope
