#include "gui/panels/status_bar.hpp"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

#include "core/report/text_report.hpp"
#include "core/support/text.hpp"

namespace seamscope {

StatusBar::StatusBar(Session& session, const Camera& camera)
    : session_(session),
      device_(makeLabel("title")),
      route_(new ElidedLabel("")),
      activity_(new QWidget),
      stage_(makeLabel("")),
      bar_(new QProgressBar),
      time_(makeLabel("")) {
  device_->setObjectName("deviceStatus");
  route_->setObjectName("routeStatus");
  time_->setObjectName("timeStatus");
  stage_->setObjectName("stageStatus");
  bar_->setTextVisible(false);
  bar_->setFixedWidth(120);
  auto* cancel = new QToolButton;
  cancel->setObjectName("cancel");
  cancel->setText(tr("Cancel"));
  auto* row = new QHBoxLayout(activity_);
  row->setContentsMargins({});
  for (QWidget* part : std::initializer_list<QWidget*>{stage_, bar_, cancel}) row->addWidget(part);
  QLabel* zoom = makeLabel("");
  zoom->setObjectName("zoomStatus");

  setSizeGripEnabled(false);
  setContentsMargins(6, 0, 6, 0);
  setFixedHeight(fontMetrics().height() + 14);
  addWidget(device_);
  addWidget(route_, 1);
  for (QWidget* part : std::initializer_list<QWidget*>{activity_, time_, zoom}) addPermanentWidget(part);
  activity_->hide();

  poll_.setInterval(100);
  connect(&poll_, &QTimer::timeout, this, &StatusBar::showProgress);
  connect(cancel, &QToolButton::clicked, &session.worker(), &JobWorker::cancel);
  connect(&session.worker(), &JobWorker::frameReady, this, &StatusBar::showRoute);
  connect(&session, &Session::stateChanged, this, &StatusBar::showState);
  connect(&camera, &Camera::changed, zoom, [zoom, &camera] {
    if (!camera.hasImage()) return;
    zoom->setText(tr("zoom %1%").arg(QString::fromStdString(brief(100 * camera.zoom()))));
  });
}

void StatusBar::showRoute(const Frame& frame) {
  if (frame.newest == View::Input && frame.whyNotShown.empty()) return;
  device_->setText(QString::fromStdString(frame.device.name));
  if (!frame.whyNotShown.empty()) return route_->setLine(tr("Not displayed"));
  route_->setLine(frame.whyReadBack.empty()
                      ? tr("Display by CUDA-GL interop")
                      : tr("Display by read-back: %1").arg(QString::fromStdString(frame.whyReadBack)));
}

void StatusBar::showState() {
  const bool running = session_.state() == Session::State::Running;
  activity_->setVisible(running);
  if (running) {
    showProgress();
    poll_.start();
  } else {
    poll_.stop();
  }
  if (session_.state() == Session::State::Starting) return;

  QString text;
  if (const Outcome* outcome = session_.outcome()) {
    text = QString::fromStdString(timeLine(*outcome));
    if (outcome->replayable) text += tr(" · seed %1").arg(*outcome->job.seed);
  }
  time_->setText(text);
}

void StatusBar::showProgress() {
  const Progress* progress = session_.worker().progress();
  if (progress == nullptr) return;
  stage_->setText(describe(progress->stage()));
  bar_->setValue(qRound(100 * progress->fraction()));
}

}  // namespace seamscope
