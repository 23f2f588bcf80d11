#include "gui/widgets/sweep/sweep_page.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

#include "core/options/job_text.hpp"
#include "core/report/sweep_memory.hpp"
#include "core/report/sweep_report.hpp"
#include "gui/model/settings.hpp"
#include "gui/widgets/sweep/block_chart.hpp"
#include "gui/widgets/views/legend.hpp"

namespace seamscope {
namespace {

constexpr const char* blocksKey = "sweep/blocks";

/// An empty text gives the usual block sizes. Throws Error.
std::vector<BlockSize> galleryBlocks(const QString& text) {
  if (text.trimmed().isEmpty()) return defaultSweepBlocks();
  std::vector<BlockSize> blocks = parseBlocks(text.toStdString());
  if (blocks.size() <= Gallery::mostTiles) return blocks;
  throw Error(SweepPage::tr("The gallery shows at most %1 block sizes. The chart covers every power of two.")
                  .arg(Gallery::mostTiles)
                  .toStdString());
}

std::vector<BlockSize> storedBlocks() {
  try {
    return galleryBlocks(storedSetting(blocksKey).toStringList().join(','));
  } catch (const Error&) {  // edited by hand; the field shows what is used instead
    return defaultSweepBlocks();
  }
}

}  // namespace

SweepPage::SweepPage(Session& session, const Inspection& inspection, PictureWorker& pictureWorker)
    : session_(session),
      galleryModel_(session, storedBlocks(), SweepModel::Keeps::Pictures),
      chartModel_(session, powerOfTwoBlocks(), SweepModel::Keeps::FiguresOnly),
      gallery_(new Gallery(galleryModel_, session, inspection, pictureWorker)),
      chart_(new BlockChart(chartModel_, session)),
      tabs_(new QStackedWidget),
      summary_(new ElidedLabel("")),
      reason_(new ElidedLabel("muted")),
      progress_(new QProgressBar),
      button_(new QPushButton),
      view_(new QComboBox),
      against_(new QComboBox),
      blocks_(new QLineEdit),
      problem_(makeParagraph("problem")) {
  tabs_->addWidget(makeGalleryTab());
  tabs_->addWidget(chart_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addLayout(makeHeader());
  column->addWidget(tabs_, 1);
  for (const SweepModel* each : {&galleryModel_, &chartModel_})
    connect(each, &SweepModel::changed, this, &SweepPage::refresh);
  connect(&session, &Session::stateChanged, this, [this] { followDevice(session_.outcome()); });
  listBlocks();
  setShowsChart(false);
}

SweepPage::~SweepPage() {
  delete tabs_;  // before the models
}

QLayout* SweepPage::makeHeader() {
  summary_->setObjectName("sweepSummary");
  progress_->setObjectName("sweepProgress");
  progress_->setTextVisible(false);
  progress_->setFixedWidth(120);
  button_->setObjectName("sweepAgain");
  connect(button_, &QPushButton::clicked, this,
          [this] { model().state() == SweepModel::State::Running ? session_.cancel() : model().restart(); });
  auto* row = new QHBoxLayout;
  row->setContentsMargins(4, 0, 0, 0);
  reason_->setObjectName("sweepReason");
  auto* sentences = new QVBoxLayout;
  sentences->setSpacing(1);
  sentences->addWidget(summary_);
  sentences->addWidget(reason_);
  row->addLayout(sentences, 1);
  row->addWidget(progress_);
  row->addWidget(button_);
  row->addSpacing(8);
  const auto addTab = [&](const char* name, const QString& text, bool chart, bool memory) {
    auto* tab = new QToolButton;
    tab->setObjectName(name);
    tab->setText(text);
    tab->setCheckable(true);
    connect(tab, &QToolButton::clicked, this, [=, this] {
      if (chart) prefersMemory_ = memory;
      setShowsChart(chart);
    });
    connect(this, &SweepPage::tabChanged, tab, [=, this] {
      tab->setChecked(showsChart_ == chart && (!chart || chartsMemory() == memory));
      tab->setVisible(!chart || memory || !emulated_);
    });
    row->addWidget(tab);
  };
  addTab("galleryTab", tr("Gallery"), false, false);
  addTab("timesTab", tr("Times"), true, false);
  addTab("sectorsTab", tr("Sectors"), true, true);
  return row;
}

QWidget* SweepPage::makeGalleryTab() {
  view_->setObjectName("galleryShows");
  view_->setAccessibleName(tr("What the tiles show"));
  view_->addItems({tr("Heatmaps"), tr("Results")});
  against_->setObjectName("galleryAgainst");
  against_->setAccessibleName(tr("What the tiles are compared with"));
  blocks_->setObjectName("sweepBlocks");
  blocks_->setAccessibleName(tr("Block sizes"));
  blocks_->setToolTip(tr("The block sizes to compare. Clear this field to get the usual eight."));
  problem_->setObjectName("sweepProblem");
  auto* legend = new Legend;
  legend->setObjectName("galleryLegend");
  legend->setFixedWidth(300);
  connect(view_, &QComboBox::activated, this, &SweepPage::chooseShowing);
  connect(against_, &QComboBox::activated, this, [this] {
    view_->setCurrentIndex(0);
    chooseShowing();
  });
  connect(blocks_, &QLineEdit::editingFinished, this, &SweepPage::readBlocks);

  connect(gallery_, &Gallery::scaleChanged, legend, [this, legend](const Picture& picture) {
    legend->setPicture(picture, session_.job().scope != Scope{});
  });

  auto* controls = new QHBoxLayout;
  for (QWidget* part : std::initializer_list<QWidget*>{view_, against_, blocks_}) controls->addWidget(part);
  controls->addSpacing(6);
  controls->addWidget(legend);
  auto* tab = new QWidget;
  auto* column = new QVBoxLayout(tab);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(gallery_, 1);
  column->addLayout(controls);
  column->addWidget(problem_);
  problem_->hide();

  return tab;
}

void SweepPage::setShowsChart(bool chart) {
  if (chart != showsChart_) model().setActive(false);
  showsChart_ = chart;
  chart_->setShowsMemory(chartsMemory());
  tabs_->setCurrentIndex(chart ? 1 : 0);
  setActive(active_);
  emit tabChanged();
}

void SweepPage::followDevice(const Outcome* outcome) {
  if (outcome == nullptr || std::exchange(emulated_, outcome->device.emulated) == outcome->device.emulated)
    return;
  chart_->setShowsMemory(chartsMemory());
  emit tabChanged();
}

void SweepPage::setActive(bool active) {
  active_ = active;
  model().setActive(active);
  refresh();
}

void SweepPage::takeFocus() {
  QWidget* first = showsChart_ ? tabs_->findChild<QWidget*>("timeTable") : gallery_->firstView();
  if (first != nullptr) first->setFocus();
}

View SweepPage::galleryView() const {
  return view_->currentIndex() == 1 ? View::Result : View::Heatmap;
}

void SweepPage::showGallery(const std::vector<BlockSize>& blocks, View view) {
  setGalleryBlocks(blocks);
  view_->setCurrentIndex(view == View::Result ? 1 : 0);
  chooseShowing();
}

const Sweep& SweepPage::sweepToReport() const {
  const bool chart = showsChart_ ? !chartModel_.sweep().empty() : galleryModel_.sweep().empty();
  return (chart ? chartModel_ : galleryModel_).sweep();
}

void SweepPage::setGalleryBlocks(const std::vector<BlockSize>& blocks) {
  if (blocks != galleryModel_.blocks()) {
    gallery_->setShowing(View::Heatmap, {});
    galleryModel_.setBlocks(blocks);
    against_->clear();
  }
  listBlocks();
}

void SweepPage::readBlocks() {
  problem_->clear();
  try {
    const std::vector<BlockSize> blocks = galleryBlocks(blocks_->text());
    if (blocks != galleryModel_.blocks()) {
      QStringList names;
      for (const BlockSize block : blocks) names << toQString(blockText(block));
      storeSetting(blocksKey, names);
    }
    setGalleryBlocks(blocks);
  } catch (const Error& error) {
    problem_->setText(error.what());
  }
  problem_->setVisible(!problem_->text().isEmpty());
}

void SweepPage::listBlocks() {
  QStringList names;
  for (const BlockSize block : galleryModel_.blocks()) names << toQString(blockName(block));
  blocks_->setText(names.join(", "));
  blocks_->setCursorPosition(0);
  if (against_->count() > 0) return;
  against_->addItem(tr("compared with the reference"));
  for (const QString& name : names) against_->addItem(tr("compared with %1").arg(name));
  chooseShowing();
}

void SweepPage::chooseShowing() {
  const bool results = galleryView() == View::Result;
  if (results) against_->setCurrentIndex(0);
  const int against = against_->currentIndex();
  gallery_->setShowing(results ? View::Result : View::Heatmap,
                       against > 0 ? std::optional<std::size_t>(against - 1) : std::nullopt);
}

void SweepPage::refresh() {
  using State = SweepModel::State;
  const State state = model().state();
  const auto done = static_cast<int>(model().sweep().size());
  const auto all = static_cast<int>(model().blocks().size());
  if (active_ && done > 0) followDevice(&model().sweep().front().outcome);
  reason_->setLine(state == State::Complete ? toQString(sweepMemorySummary(model().sweep())) : QString());
  progress_->setRange(0, all);
  progress_->setValue(done);
  progress_->setVisible(state == State::Running);
  button_->setText(state == State::Running ? tr("Cancel") : tr("Sweep Again"));
  summary_->setLine(state == State::Complete ? toQString(sweepSummary(model().sweep()))
                    : state == State::Failed ? model().failure()
                    : state == State::Cancelled
                        ? tr("Stopped after %1 of %2 block sizes").arg(done).arg(all)
                        : tr("Comparing block sizes: %1 of %2 done").arg(done).arg(all));
}

}  // namespace seamscope
