#include "gui/panels/side_panel.hpp"

#include "gui/panels/block_section.hpp"
#include "gui/panels/filter_section.hpp"
#include "gui/panels/image_section.hpp"
#include "gui/panels/run_section.hpp"

namespace seamscope {

SidePanel::SidePanel(Session& session) {
  auto* image = new ImageSection(session.job());
  auto* block = new BlockSection(session.job());
  auto* filter = new FilterSection(session.job());
  auto* run = new RunSection(session.job());
  connect(&session, &Session::documentChanged, image,
          [image, &session] { image->showDocument(session.document()); });
  connect(&session.worker(), &JobWorker::gpusFound, run, &RunSection::listGpus);
  connect(filter, &FilterSection::variantChosen, run, &RunSection::setShake);

  // The block comes before the filter, whose height varies, so that its buttons stay under the pointer.
  const std::array<Section*, 4> sections{image, block, filter, run};
  for (Section* section : sections) {
    connect(section, &Section::edited, &session, [&session, sections] {
      session.editJob([&](Job& job) {
        for (const Section* each : sections) each->store(job);
      });
    });
    connect(&session, &Session::jobChanged, section, [&session, section] { section->load(session.job()); });
  }
  setObjectName("sidePanel");
  setSections({sections.begin(), sections.end()});
  setFixedWidth(minimumWidth());
  connect(filter, &FilterSection::variantChosen, this, &SidePanel::guardFields);
}

}  // namespace seamscope
