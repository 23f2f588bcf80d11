#include "gui/windows/workbench/pages.hpp"

namespace seamscope {

Pages::Pages(Session& session, Inspection& inspection, ProgramSession& program, PictureWorker& pictureWorker)
    : session_(session),
      views_(new ViewArea(inspection)),
      sweep_(new SweepPage(session, inspection, pictureWorker)),
      memory_(new MemoryPage(inspection, program)),
      table_(new TablePage(session)) {
  addWidget(views_);
  addWidget(sweep_);
  addWidget(memory_);
  addWidget(table_);
  setMinimumSize(views_->minimumSize());  // or the hidden sweep would keep the docks from their room

  for (Camera* each : {&views_->camera(), &sweep_->gallery().camera()})
    connect(each, &Camera::changedLately, this, &Pages::zoomChanged);

  connect(&sweep_->gallery(), &Gallery::opened, this, &Pages::showViews);
  connect(&inspection, &Inspection::revealWanted, this, &Pages::showViews);
  connect(views_, &ViewArea::viewWanted, this, &Pages::showViews);
  connect(&session, &Session::loopingChanged, this, [this](bool looping) {
    if (looping) setShowsSweep(false);
  });
  connect(&session, &Session::jobChanged, this, [this] {
    if (session_.pass() || table_->isWanted()) setShowsSweep(false);
    if (showsViews()) setCurrentWidget(pageOfJob());
  });
}

QWidget* Pages::pageOfJob() const {
  return table_->isWanted() ? static_cast<QWidget*>(table_) : views_;
}

void Pages::turnTo(QWidget* page) {
  if (page == currentWidget()) return;
  if (page == sweep_) {
    session_.setLooping(false);
    session_.setPass({});
  }
  // First, so that the device works while the tiles are made.
  if (page == sweep_ || showsSweep()) sweep_->setActive(page == sweep_);
  memory_->session().setWanted(page == memory_);
  setCurrentWidget(page);
  takeFocus();
  emit zoomChanged();
}

void Pages::setShowsSweep(bool sweep) {
  if (sweep != showsSweep()) turnTo(sweep ? sweep_ : pageOfJob());
}

void Pages::setShowsMemory(bool memory) {
  if (memory != showsMemory()) turnTo(memory ? memory_ : pageOfJob());
}

void Pages::showViews() {
  if (!showsViews()) turnTo(pageOfJob());
}

void Pages::takeFocus() {
  showsSweep() ? sweep_->takeFocus() : showsMemory() ? memory_->takeFocus() : views_->firstView().setFocus();
}

}  // namespace seamscope
