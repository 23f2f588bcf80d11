#include "gui/inspector/profile_panel.hpp"

#include <QBoxLayout>
#include <QToolButton>
#include <cmath>

#include "gui/inspect/readout.hpp"
#include "gui/plots/plot.hpp"

namespace seamscope {
namespace {

/// Of a line of pixels. Those that nothing wrote are NaN.
std::vector<double> valuesAlong(const Image& image, const Image& unwritten, const Region& line, int channel) {
  std::vector<double> values;
  values.reserve(line.pixels());
  for (int y = line.y; y < line.endY(); ++y) {
    for (int x = line.x; x < line.endX(); ++x)
      values.push_back(!unwritten.empty() && unwritten.at(x, y) != 0 ? NAN : image.at(x, y, channel));
  }
  return values;
}

/// The first, where all agree.
int worstChannel(const Comparison& comparison, const Region& line) {
  std::array<double, 4> errors{};
  for (int channel = 0; channel < comparison.output.channels() && comparison.output.channels() > 1;
       ++channel) {
    for (int y = line.y; y < line.endY(); ++y) {
      for (int x = line.x; x < line.endX(); ++x)
        errors.at(channel) += errorAt(comparison, {x, y}, channel).size;
    }
  }
  return static_cast<int>(std::ranges::max_element(errors) - errors.begin());
}

}  // namespace

ProfilePanel::ProfilePanel(Inspection& inspection, const Camera& camera)
    : inspection_(inspection), camera_(camera), plot_(new Plot) {
  setObjectName("profilePanel");
  plot_->setObjectName("profile");
  plot_->setAccessibleName(tr("Line profile"));
  plot_->setMinimumHeight(90);
  auto* buttons = new QVBoxLayout;
  for (const bool column : {false, true}) {
    auto* button = new QToolButton;
    button->setObjectName(column ? "profileColumn" : "profileRow");
    button->setText(column ? tr("Column") : tr("Row"));
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(!column);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, &inspection, [&inspection, column] {
      inspection.changeLook([&](Look& look) { look.profileAlongColumn = column; });
    });
    connect(&inspection, &Inspection::lookChanged, button, [&inspection, button, column] {
      if (inspection.look().profileAlongColumn == column) button->setChecked(true);
    });
    buttons->addWidget(button);
  }
  buttons->addStretch();
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(10, 2, 10, 6);
  row->addLayout(buttons);
  row->addWidget(plot_, 1);

  for (const auto signal : {&Inspection::probeChanged, &Inspection::outcomeChanged, &Inspection::lookChanged})
    connect(&inspection, signal, this, &ProfilePanel::refresh);
  connect(&camera, &Camera::changedLately, this, &ProfilePanel::refresh);
}

void ProfilePanel::refresh() {
  if (inspection_.probe()) through_ = inspection_.probe();
  if (!isVisible()) return;
  const Outcome* outcome = inspection_.outcome().get();
  const Region visible = camera_.visibleRegion().within(inspection_.imageRegion());
  if (outcome == nullptr || visible.empty()) {
    plot_->setData({.absence = tr("There is no result in view.")});
    return emit described("");
  }

  const Pixel pixel = visible.nearest(
      through_.value_or(Pixel{visible.x + visible.width / 2, visible.y + visible.height / 2}));
  const bool down = inspection_.look().profileAlongColumn;
  const Region line =
      down ? Region{pixel.x, visible.y, 1, visible.height} : Region{visible.x, pixel.y, visible.width, 1};
  const Comparison& comparison = outcome->evidence.comparison;
  const int channel =
      inspection_.channel() != allChannels ? inspection_.channel() : worstChannel(comparison, line);
  const BlockSize block = knownBlock(*outcome).value_or(BlockSize{0, 0});
  // The CPU's curve is on top, so that the GPU's shows just where they differ.
  plot_->setData({.series = {{resultLabel(*outcome), "accent",
                              valuesAlong(comparison.output, comparison.unwritten, line, channel)},
                             {referenceLabel(*outcome), "cool",
                              valuesAlong(comparison.reference.image, {}, line, channel)}},
                  .start = static_cast<double>(down ? line.y : line.x),
                  .markEvery = static_cast<double>(down ? block.height : block.width),
                  .cursor = down ? pixel.y - line.y : pixel.x - line.x});
  const QString place = down ? tr("column %1").arg(pixel.x) : tr("row %1").arg(pixel.y);
  emit described(outcome->resultLayout().channels == 1
                     ? place
                     : tr("%1, channel %2").arg(place, channelName(outcome->resultLayout(), channel)));
}

}  // namespace seamscope
