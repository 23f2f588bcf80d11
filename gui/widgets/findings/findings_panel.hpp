#pragma once

#include <QScrollArea>

#include "gui/engine/finding_selection.hpp"
#include "gui/engine/shown_fix.hpp"

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace seamscope {

class FindingCard;

/// What the verdict rests on: each finding and the notes, or why there is none.
class FindingsPanel : public QScrollArea {
  Q_OBJECT

 public:
  FindingsPanel(const Session& session, FindingSelection& findingSelection, ShownFix& fix);

  /// Gives the focus to the first finding.
  void takeFocus();
  /// The height of its few sentences at that width, if it has no finding.
  std::optional<int> heightWithoutFindings(int width) const;

 signals:
  void refreshed();
  void placeChosen(const seamscope::SourcePlace& place);

 private:
  void refresh();
  void addCard();
  void showStates();
  void revealChosen();

  const Session& session_;
  FindingSelection& findingSelection_;
  ShownFix& fix_;
  QLabel* summary_;
  QPushButton* toggleFix_;
  QLabel* notes_;
  QVBoxLayout* cardColumn_;
  std::vector<FindingCard*> cards_;
};

}  // namespace seamscope
