#include <QApplication>
#include <QKeyEvent>

#include "gui/windows/workbench/actions.hpp"

namespace seamscope {
namespace {

constexpr Qt::Key flipKey = Qt::Key_X;

/// Ends the flip when its key is released, which a shortcut cannot notice.
class FlipRelease : public QObject {
 public:
  FlipRelease(Inspection& inspection, QObject* parent) : QObject(parent), inspection_(inspection) {
    qApp->installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    const auto* key = event->type() == QEvent::KeyRelease ? static_cast<QKeyEvent*>(event) : nullptr;
    if ((key != nullptr && key->key() == flipKey && !key->isAutoRepeat()) ||
        event->type() == QEvent::ApplicationDeactivate)
      inspection_.changeLook([](Look& look) { look.flipped = false; });
    return false;
  }

 private:
  Inspection& inspection_;
};

QAction* addLookAction(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                       Inspection& inspection, const std::function<void(Look&)>& change) {
  return addAction(menu, name, text, shortcut, [&inspection, change] { inspection.changeLook(change); });
}

/// Adds a submenu that ticks the current choice. The shortcut steps through the items that are enabled.
void addChoices(QMenu& menu, const QString& name, const QString& title, const QString& stepText,
                const QKeySequence& shortcut, Inspection& inspection, const QStringList& items,
                void (*choose)(Look&, int), const std::function<int()>& openItems) {
  QMenu& choices = *menu.addMenu(title);
  const auto isChosen = [&inspection, choose](int index) {
    Look look = inspection.look();
    choose(look, index);
    return look == inspection.look();
  };
  for (int index = 0; index < items.size(); ++index) {
    QAction* item = addToggle(
        choices, name + QString::number(index), items[index], {}, inspection, &Inspection::lookChanged,
        [=] { return isChosen(index); },
        [&inspection, choose, index](bool /*on*/) {
          inspection.changeLook([&](Look& look) { choose(look, index); });
        });
    QObject::connect(&choices, &QMenu::aboutToShow, item, [=] { item->setEnabled(index < openItems()); });
  }
  choices.addSeparator();
  addLookAction(choices, name, stepText, shortcut, inspection, [=](Look& look) {
    int index = 0;
    while (index < openItems() && !isChosen(index)) ++index;
    choose(look, (index + 1) % openItems());
  });
}

void addDisplayActions(QMenu& menu, const Workbench& workbench) {
  Inspection& inspection = workbench.inspection;
  addChoices(menu, "nextDifference", Header::tr("&Difference"), Header::tr("Next Kind of Difference"),
             Qt::Key_D, inspection, differenceNames(), chooseDifference,
             [] { return static_cast<int>(differenceScales.size()); });
  addChoices(menu, "nextChannel", Header::tr("&Channel"), Header::tr("Next Channel"), Qt::Key_C, inspection,
             channelChoices(), chooseChannel, [workbench] {
               const int channels = workbench.session.job().conversion.gray
                                        ? 1
                                        : workbench.session.document().image.channels();
               return channels == 1 ? 1 : channels + 1;
             });
  QMenu& exposure = *menu.addMenu(Header::tr("&Exposure and Range"));
  const auto exposing = [](double stops) {
    return [stops](Look& look) { look.exposure = std::clamp(look.exposure + stops, -mostStops, mostStops); };
  };
  addLookAction(exposure, "brighter", Header::tr("&Brighter"), Qt::Key_E, inspection, exposing(0.5));
  addLookAction(exposure, "darker", Header::tr("&Darker"), Qt::SHIFT | Qt::Key_E, inspection, exposing(-0.5));
  addAction(exposure, "fitRange", Header::tr("&Fit the Range to the Data"), Qt::SHIFT | Qt::Key_F,
            [&] { inspection.fitRangeToData(); });
  addLookAction(menu, "resetDisplay", Header::tr("&Reset the Display"), Qt::Key_R, inspection,
                Look::resetValues);
}

void addWipeActions(QMenu& menu, Inspection& inspection) {
  addLookToggle(menu, "wipe", Header::tr("&Wipe"), Qt::Key_W, inspection, &Look::wipe);
  new FlipRelease(inspection, addLookToggle(menu, "flip", Header::tr("&Flip, While Held"), flipKey,
                                            inspection, &Look::flipped));
  addChoices(menu, "nextPair", Header::tr("Wipe and Flip &Between"), Header::tr("Next Pair to Wipe and Flip"),
             Qt::SHIFT | Qt::Key_W, inspection, pairNames(), choosePair,
             [] { return static_cast<int>(allPairs.size()); });
  const auto moving = [](double share) {
    return [share](Look& look) {
      look.wipe = true;
      look.wipeAt = std::clamp(look.wipeAt + share, 0.0, 1.0);
    };
  };
  addLookAction(menu, "wipeLeft", Header::tr("Move the Wipe Left"), Qt::Key_BracketLeft, inspection,
                moving(-1.0 / 16));
  addLookAction(menu, "wipeRight", Header::tr("Move the Wipe Right"), Qt::Key_BracketRight, inspection,
                moving(1.0 / 16));
}

void addPixelActions(QMenu& menu, const Workbench& workbench) {
  using enum Inspection::Step;
  addAction(menu, "goTo", Header::tr("&Go to a Pixel…"), Qt::CTRL | Qt::Key_G, [workbench] {
    workbench.docks.inspectorDock->show();
    workbench.docks.inspectorDock->raise();
    workbench.docks.inspector->askForPixel();
  });
  addAction(menu, "worstPixel", Header::tr("Worst Pixel"), Qt::Key_M,
            [workbench] { workbench.inspection.goToError(Worst); });
  addAction(menu, "nextPixel", Header::tr("&Next Worst Pixel"), Qt::Key_N,
            [workbench] { workbench.inspection.goToError(Next); });
  addAction(menu, "previousPixel", Header::tr("Previous Worst Pixel"), Qt::SHIFT | Qt::Key_N,
            [workbench] { workbench.inspection.goToError(Previous); });
  addAction(menu, "goToOrigin", Header::tr("Where It First Went Wrong"), Qt::SHIFT | Qt::Key_O, [workbench] {
    workbench.docks.showHistory();
    workbench.docks.history.goToOrigin();
  });
  addAction(menu, "judgeSelection", Header::tr("&Judge Only the Rectangle"), Qt::Key_J, [workbench] {
    const std::optional<Region> selection = workbench.inspection.selection();
    if (!selection)
      return emit workbench.inspection.remarked(Header::tr("Hold Shift and drag a rectangle first."));
    workbench.inspection.select({});
    workbench.session.editJob([&](Job& job) { job.scope.roi = selection; });
  });
  addAction(menu, "judgeAll", Header::tr("Judge the Whole Image"), Qt::SHIFT | Qt::Key_J,
            [workbench] { workbench.session.editJob([](Job& job) { job.scope = {}; }); });
}

void addPassActions(QMenu& menu, PassBar& bar) {
  addPanelToggle(menu, "showPasses", Header::tr("Show the &Passes"), Qt::Key_T, bar);
  addAction(menu, "previousIteration", Header::tr("Previous Iteration"), Qt::Key_Comma,
            [&] { bar.step(-1); });
  addAction(menu, "nextIteration", Header::tr("Next Iteration"), Qt::Key_Period, [&] { bar.step(1); });
  addAction(menu, "firstDifference", Header::tr("&First Pass That Differs"), Qt::SHIFT | Qt::Key_T,
            [&] { bar.findFirstDifference(); });
}

}  // namespace

void addInspectMenu(const Workbench& workbench) {
  QMenu& menu = workbench.header.addMenu(Header::tr("&Inspect"));
  QAction* inspector = addPanelToggle(menu, "showInspector", Header::tr("&Inspector"), Qt::Key_I,
                                      *workbench.docks.inspectorDock);
  addPanelToggle(menu, "showDisplayBar", Header::tr("Display B&ar"), Qt::Key_B, *workbench.docks.displayBar);
  addPanelToggle(menu, "showHistory", Header::tr("Pixel &History"), Qt::SHIFT | Qt::Key_H,
                 *workbench.docks.historyDock);
  addPanelToggle(menu, "showProfile", Header::tr("Line &Profile"), Qt::Key_P, *workbench.docks.profileDock);
  QAction* turn = addLookToggle(menu, "profileAlongColumn", Header::tr("Profile Along the C&olumn"),
                                Qt::SHIFT | Qt::Key_P, workbench.inspection, &Look::profileAlongColumn);
  QObject::connect(turn, &QAction::triggered, workbench.docks.profileDock, &QWidget::show);
  addPanelToggle(menu, "showSlices", Header::tr("&Slices of a Volume"), Qt::Key_Z,
                 *workbench.docks.sliceDock);
  addLookToggle(menu, "margins", Header::tr("&Mean Error by Row and Column"), Qt::Key_H, workbench.inspection,
                &Look::margins);
  addPassActions(*menu.addMenu(Header::tr("I&terations")), *workbench.docks.passBar);
  menu.addSeparator();
  addDisplayActions(menu, workbench);
  menu.addSeparator();
  addWipeActions(menu, workbench.inspection);
  menu.addSeparator();
  addPixelActions(menu, workbench);
  workbench.header.addButtons({inspector});
}

}  // namespace seamscope
