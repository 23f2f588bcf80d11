#include "gui/panels/side_panel.hpp"

#include <QEvent>

#include "gui/panels/block_section.hpp"
#include "gui/panels/filter_section.hpp"
#include "gui/panels/image_section.hpp"
#include "gui/panels/run_section.hpp"

namespace seamscope {
namespace {

bool isWheelField(const QObject& object) {
  return object.inherits("QAbstractSpinBox") || object.inherits("QComboBox");
}

}  // namespace

SidePanel::SidePanel(Session& session) {
  auto* image = new ImageSection(session.job());
  auto* block = new BlockSection(session.job());
  auto* filter = new FilterSection(session.job());
  auto* run = new RunSection(session.job());
  connect(&session, &Session::documentChanged, image,
          [image, &session] { image->showDocument(session.document()); });
  connect(&session.worker(), &JobWorker::gpusFound, run, &RunSection::listGpus);
  connect(filter, &FilterSection::variantChosen, run, &RunSection::setShake);

  auto* contents = new QWidget;
  contents->setObjectName("sidePanelContents");
  auto* column = new QVBoxLayout(contents);
  column->setContentsMargins(14, 12, 14, 12);
  column->setSpacing(16);
  // The block comes before the filter, whose height varies, so that its buttons stay under the pointer.
  const std::array<Section*, 4> sections{image, block, filter, run};
  for (Section* section : sections) {
    column->addWidget(section);
    connect(section, &Section::edited, &session, [&session, sections] {
      Job job = session.job();
      for (const Section* each : sections) each->store(job);
      session.setJob(job);
    });
  }
  column->addStretch(1);

  contents->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // gives way to the scroll bar
  setObjectName("sidePanel");
  setWidget(contents);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedWidth(32 * fontMetrics().horizontalAdvance('0') + 48);
  guardFields();
  connect(filter, &FilterSection::variantChosen, this, &SidePanel::guardFields);
}

void SidePanel::guardFields() {
  for (QWidget* field : widget()->findChildren<QWidget*>()) {
    if (!isWheelField(*field)) continue;
    field->setFocusPolicy(Qt::StrongFocus);
    field->installEventFilter(this);
  }
}

bool SidePanel::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Wheel && isWheelField(*watched) &&
      !static_cast<QWidget*>(watched)->hasFocus()) {
    event->ignore();  // so that it goes on to the panel
    return true;
  }
  return QScrollArea::eventFilter(watched, event);
}

}  // namespace seamscope
