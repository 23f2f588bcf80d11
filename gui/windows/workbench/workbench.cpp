#include "gui/windows/workbench/workbench.hpp"

#include <QDockWidget>
#include "gui/engine/shown_fix.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/tour/scene_warps.hpp"
#include "gui/windows/workbench/program_scenes.hpp"

namespace seamscope {
namespace {

ViewSettings viewSettingsOf(const Workbench& workbench) {
  const Pages& pages = workbench.pages;
  ViewSettings viewSettings{.views = {}, .look = workbench.inspection.look()};
  if (const std::optional<Region> seen = pages.camera().shownRegion())
    viewSettings.zoom = QRectF(seen->x, seen->y, seen->width, seen->height);
  if (pages.showsSweep()) {
    viewSettings.views = {pages.sweep().galleryView()};
    viewSettings.times = pages.sweep().showsChart();
    viewSettings.look.grid = viewSettings.look.gridInGallery;
    return viewSettings;
  }
  std::ranges::copy_if(allViews, std::back_inserter(viewSettings.views),
                       [&](View view) { return pages.views().isShown(view); });
  viewSettings.pin = workbench.inspection.pinned();
  viewSettings.profile = !workbench.docks.profileDock->isHidden();
  viewSettings.inspector = !workbench.docks.inspectorDock->isHidden();
  viewSettings.code = !workbench.docks.sourceDock->isHidden();
  viewSettings.history = viewSettings.pin && workbench.inspection.explanation() != nullptr;
  viewSettings.memory = pages.showsMemory();
  viewSettings.risk = workbench.inspection.findingSelection().mapped() != nullptr;
  viewSettings.loop = workbench.session.isLooping();
  return viewSettings;
}

void restoreViewSettings(const Workbench& workbench, const TourScene& scene, const Layout& image) {
  const ViewSettings& viewSettings = scene.viewSettings;
  Pages& pages = workbench.pages;
  const bool sweeps = !scene.blocks.empty();
  workbench.inspection.changeLook([&](Look& look) {
    const Look before = std::exchange(look, viewSettings.look);
    look.gridInGallery = sweeps ? look.grid : before.gridInGallery;
    if (sweeps) look.grid = before.grid;
  });
  if (sweeps) {
    if (!viewSettings.times) pages.sweep().showGallery(scene.blocks, viewSettings.views.back());
    pages.sweep().setShowsChart(viewSettings.times);
  } else {
    for (const View view : viewSettings.views) pages.views().setShown(view, true);
    for (const View view : allViews)
      pages.views().setShown(view, std::ranges::count(viewSettings.views, view) > 0);
    workbench.docks.profileDock->setVisible(viewSettings.profile);
    workbench.docks.inspectorDock->setVisible(viewSettings.inspector);
    workbench.docks.sourceDock->setVisible(viewSettings.code);
    viewSettings.history ? workbench.docks.showHistory() : workbench.docks.historyDock->hide();
    workbench.inspection.pin(viewSettings.pin);
  }
  sweeps ? pages.setShowsSweep(true) : viewSettings.memory ? pages.setShowsMemory(true) : pages.showViews();
  const QRect zoom = viewSettings.zoom.value_or(QRectF()).toRect();
  viewSettings.zoom
      ? pages.camera().showRegion({zoom.x(), zoom.y(), zoom.width(), zoom.height()}, sizeOf(image))
      : pages.camera().fit();
}

/// A new outcome decides for itself whether its map is shown, so this waits for it.
void restoreRisk(const Workbench& workbench) {
  auto* once = new QObject(&workbench.pages);
  QObject::connect(&workbench.session, &Session::stateChanged, once, [workbench, once] {
    if (workbench.session.state() <= Session::State::Running) return;
    workbench.session.disconnect(once);
    once->deleteLater();
    workbench.inspection.findingSelection().setMapShown(true);
  });
}

}  // namespace

TourScene sceneOf(const Workbench& workbench) {
  if (workbench.program.isOpen()) return sceneOfProgram(workbench, viewSettingsOf(workbench));
  const Session& session = workbench.session;
  const Document& document = session.document();
  TourScene scene{.image = {.open = document},
                  .job = session.job(),
                  .pass = session.pass(),
                  .viewSettings = viewSettingsOf(workbench)};
  if (!document.path.isEmpty()) scene.image.files = sourcesOf(document);

  scene.job.image = {};
  if (const std::optional<Job>& faulty = workbench.docks.shownFix.faulty()) {
    switchVariant(scene.job, variantOf(*faulty).name);
    scene.job.shake = faulty->shake;
    scene.fixed = true;
  }
  if (workbench.pages.showsSweep()) {
    SweepPage& page = workbench.pages.sweep();
    scene.blocks = page.model().blocks();
    if (page.showsChart() && page.chartsMemory()) contrastWarps(scene, page.model().sweep());
  } else if (session.outcome() != nullptr) {
    scene.outcome = std::make_shared<const Outcome>(*session.outcome());
  }
  return scene;
}

bool restoreScene(const Workbench& workbench, const TourScene& scene) {
  if (scene.program) {
    return restoreProgram(workbench, *scene.program, [workbench, scene] {
      restoreViewSettings(workbench, scene, workbench.session.job().image.layout());
    });
  }
  const Document document = documentOf(scene.image);
  Session& session = workbench.session;
  // ShownFix goes to a built-in twin, so that the user can go back to the faulty variant.
  const bool showsFix = scene.fixed && scene.job.abilities().hasFixedTwin;
  TourScene start = scene;
  start.fixed &= !showsFix;
  Job job = jobOf(start, document, session.job().device);

  if (!scene.variants.empty()) switchVariant(job, scene.variants.back());
  if (!workbench.docks.kernelFiles.giveWayTo(job)) return false;
  session.setLooping(false);
  workbench.pages.setShowsSweep(false);
  if (scene.viewSettings.risk) restoreRisk(workbench);
  session.restore(document, job, scene.pass, showsFix || scene.isSeries() ? nullptr : scene.outcome.get());
  if (showsFix) workbench.docks.shownFix.toggle();
  restoreViewSettings(workbench, scene, document.image.layout());
  session.setLooping(scene.viewSettings.loop && !scene.isSeries());
  return true;
}

}  // namespace seamscope
