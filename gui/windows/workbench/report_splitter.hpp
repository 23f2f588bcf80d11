#pragma once

#include <QSplitter>

#include "gui/widgets/findings/findings_panel.hpp"

namespace seamscope {

class Pages;
class VerdictBar;

/// The pages, and under them the verdict with its findings. The room that each gets depends on the window and
/// the user, and not on how many findings there are. With none, the pages get the spare room.
class ReportSplitter : public QSplitter {
  Q_OBJECT

 public:
  /// It takes ownership of `pages` and `findings`.
  ReportSplitter(const Session& session, Pages* pages, FindingsPanel* findings);

  /// They fold away by themselves under the sweep and in a low window, until they are asked for.
  bool showsFindings() const { return !findings_->isHidden(); }
  void setShowsFindings(bool shown);

  void remember() const;
  void reset();

  QSize minimumSizeHint() const override;

 signals:
  void findingsShownChanged();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  int usualHeight() const;
  void arrange();

  Pages* pages_;
  QFrame* report_;
  VerdictBar* verdict_;
  FindingsPanel* findings_;
  bool wanted_;
  bool insisted_ = false;
  /// The last job that ended had no finding. A running one changes nothing, so the views do not jump.
  bool isBrief_ = false;
  /// The height of verdict and findings together; 0 until the user drags their edge.
  int chosenHeight_;
};

}  // namespace seamscope
