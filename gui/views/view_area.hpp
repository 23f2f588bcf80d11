#pragma once

#include <QWidget>
#include <bitset>

#include "gui/views/pane.hpp"

namespace seamscope {

/// The panes, singly or side by side, arranged so that the image is as large as it can be.
class ViewArea : public QWidget {
  Q_OBJECT

 public:
  ViewArea();
  ~ViewArea() override;

  Camera& camera() { return camera_; }
  bool isShown(View view) const { return shown_[static_cast<std::size_t>(view)]; }
  /// The last pane stays.
  void setShown(View view, bool shown);
  void showGrid(bool shown);
  void showAlpha(bool shown);

  /// A job has started, so every picture is now an earlier job's.
  void expectFrames();
  void showFrame(const Frame& frame);
  /// Dims the pictures that the job has not yet replaced, with this remark; empty leaves them bright.
  void markOldPictures(const QString& remark);

 signals:
  void arrangementChanged();
  void failed(const QString& message);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void toggleSingle(View view);
  void arrange();
  int bestColumns() const;
  QSize paneSize(int columns) const;
  void refreshPanes();

  Camera camera_;
  std::array<Pane*, allViews.size()> panes_{};
  std::bitset<allViews.size()> shown_;
  std::bitset<allViews.size()> shownBeforeSingle_;
  Frame frame_;
  bool frameIsCurrent_ = false;
  QString oldPictureRemark_;
};

}  // namespace seamscope
