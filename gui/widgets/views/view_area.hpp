#pragma once

#include <QWidget>
#include <bitset>

#include "gui/widgets/views/pane.hpp"

namespace seamscope {

/// The panes, singly or side by side, arranged so that the image is as large as it can be.
class ViewArea : public QWidget {
  Q_OBJECT

 public:
  explicit ViewArea(Inspection& inspection);
  ~ViewArea() override;

  Camera& camera() { return camera_; }
  bool isShown(View view) const { return shown_[static_cast<std::size_t>(view)]; }
  /// The first of the views that are shown.
  QWidget& firstView() const;
  /// The last pane that is shown cannot be hidden.
  void setShown(View view, bool shown);

  void showPictures(const PictureSet& pictures);
  /// Dims the pictures that the job has not yet replaced, with this remark; empty leaves them bright.
  /// If they are `hidden`, the remark takes their place.
  void markOldPictures(const QString& remark, bool hidden);

 signals:
  void arrangementChanged();
  /// A tool has been turned on that shows only here.
  void viewWanted();
  void failed(const QString& message);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  Pane& pane(View view) const { return *panes_.at(static_cast<std::size_t>(view)); }
  void toggleSingle(View view);
  void arrange();
  void measureViews();
  void followLook();
  void followFindings();
  void refreshPanes();

  Inspection& inspection_;
  Camera camera_;
  Surveyor margins_;
  std::array<Pane*, allViews.size()> panes_{};
  std::bitset<allViews.size()> shown_;
  std::bitset<allViews.size()> shownBeforeSingle_;
  PictureSet pictures_;
  Look lastLook_;
  QString oldPictureRemark_;
  bool hidesOldPictures_ = false;
};

}  // namespace seamscope
