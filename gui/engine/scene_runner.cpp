#include "gui/engine/scene_runner.hpp"

#include "core/check/memory_count.hpp"
#include "core/history/explanation.hpp"
#include "core/history/job_historian.hpp"
#include "core/options/job_text.hpp"
#include "core/replay/capture_historian.hpp"
#include "core/replay/program_memory.hpp"
#include "gpu/cuda/nvrtc.hpp"
#include "gui/engine/gl/opengl.hpp"
#include "gui/engine/job_tools.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"
#include "gui/model/tour/scene_code.hpp"
#include "gui/model/tour/scene_warps.hpp"

namespace seamscope {
namespace {

JobResult runOnce(Job job, const SceneResult* earlier, JobTools& tools, Progress& progress) {
  const Variation before = earlier != nullptr ? earlier->outcome().variation : Variation();
  if (earlier != nullptr) job.runs = 1;
  if (job.seed) *job.seed += before.runs;
  // The builder keeps its listener after the check, so the listener must not keep the textures.
  const auto pictures = std::make_shared<PictureSet>();
  const Outcome outcome =
      tools.check(job, before, progress, [wanted = std::weak_ptr(pictures)](const PictureSet& newer) {
        if (const auto place = wanted.lock()) *place = newer;
      });
  return {{}, {outcome}, *pictures};
}

std::vector<JobResult> runSeries(const TourScene& scene, Job job, JobTools& tools, Progress& progress) {
  const ViewSettings& view = scene.viewSettings;
  std::vector<JobResult> jobs;
  const auto add = [&](const std::vector<BlockSize>& blocks) {
    Sweeper(job).run(blocks, tools.forSweep(job.device), progress, [&](const SweptBlock& swept) {
      jobs.push_back({{}, view.times ? swept.figuresOnly() : swept});
    });
  };
  add(scene.blocks);
  for (std::size_t index = 0; index < jobs.size(); ++index)
    jobs[index].label = toQString(blockName(scene.blocks[index]));
  for (const std::string& variant : scene.variants) {
    switchVariant(job, variant);
    add({job.block.value_or(BlockSize())});
    jobs.back().label = toQString(variant);
  }
  if (view.times) return jobs;
  for (JobResult& each : jobs)
    each.pictures = tools.maker->picturesOf(each.swept.outcome, view.look.difference);
  return jobs;
}

/// Adds every picture that the speaker's keys can ask for.
void finishPictures(JobResult& job, const ViewSettings& view, PictureMaker& maker) {
  PictureSet& pictures = job.pictures;
  const Outcome& outcome = job.swept.outcome;
  if (!pictures.whyNotShown.empty()) throw Error(pictures.whyNotShown);
  const DifferenceStyle style = view.look.difference.forImage(outcome.resultLayout());
  if (pictures.heat.style != style) maker.setHeatmap(pictures, style);
  if (std::ranges::count(view.views, View::Changes) > 0 && !outcome.variation.lastOutput.empty())
    pictures[View::Changes] = maker.changesOf(outcome.variation, outcome.blockPixels());
  const std::vector<Finding>& findings = outcome.diagnosis.findings;
  const auto mapped =
      std::ranges::find_if(findings, [](const Finding& finding) { return !finding.map.empty(); });
  if (mapped != findings.end()) pictures.risk = maker.riskOf(mapped->map);
}

/// A sweep has counted its jobs' accesses already.
void countMemory(SceneResult& result, Device& emulator, Progress& progress) {
  const CapturedBuffer* buffer = result.buffer();
  for (JobResult& job : result.jobs) {
    Outcome& outcome = job.swept.outcome;
    if (outcome.memory) continue;
    outcome.memory = buffer == nullptr ? memoryCostOf(outcome, emulator, progress)
                                       : memoryCostOf({buffer->program, &buffer->program->recording},
                                                      result.eventIndex, emulator, progress);
  }
}

/// Of the pinned pixel, or else of one at which the finding shows.
Explanation historyIn(const SceneResult& result, std::optional<Pixel> pixel, Device& emulator,
                      Progress& progress) {
  const Outcome& outcome = result.outcome();
  const Region image = Region::of(outcome.resultLayout());
  const CapturedBuffer* buffer = result.buffer();
  const std::vector<Finding>& findings = outcome.diagnosis.findings;
  if (!pixel && !findings.empty()) pixel = findings.front().example;
  if (!pixel && buffer == nullptr) pixel = outcome.evidence.difference.placeOfDefect();
  const Pixel place = image.nearest(pixel.value_or(Pixel{image.width / 2, image.height / 2}));
  if (buffer == nullptr) {
    JobHistorian historian(outcome, emulator.sandbox().trialTracer());
    return explain(historian, historian.addressInResult(place), progress);
  }
  CaptureHistorian historian(buffer->program, emulator);
  historian.setShape(buffer->shown.buffer, buffer->shownShape);
  return explain(historian, {buffer->shown.buffer, buffer->shown.event + 1, buffer->pixelInBuffer(place)},
                 progress);
}

}  // namespace

void SceneRunner::run(TourScene scene, std::shared_ptr<const SceneResult> earlier, Done done) {
  using Batch = JobWorker::Batch;
  const auto result = std::make_shared<SceneResult>();
  worker_.submit(Batch{[this, result, scene = std::move(scene), earlier = std::move(earlier)](
                           JobTools& tools, Progress& progress, const Batch::Post& /*post*/) {
                         *result = compute(scene, earlier.get(), tools, progress);
                       },
                       [result, done = std::move(done)](Batch::Ending ending, const QString& message) {
                         if (ending == Batch::Ending::Displaced) return;
                         result->failure = message;
                         done(result);
                       }});
}

/// Scenes with the same generated image share its pixels, so its reference is computed only once.
Document SceneRunner::open(const SceneImage& image) {
  if (!image.files.empty() || !image.open.image.empty()) return documentOf(image);
  if (generated_.open.image.empty() || generated_.pattern != image.pattern || generated_.size != image.size)
    generated_ = {{}, image.pattern, image.size, documentOf(image)};
  return generated_.open;
}

SceneResult SceneRunner::compute(const TourScene& scene, const SceneResult* earlier, JobTools& tools,
                                 Progress& progress) {
  const ViewSettings& view = scene.viewSettings;
  SceneResult result{.overVariants = !scene.variants.empty()};
  if (scene.textOnly) return result;
  if (!scene.program) result.document = earlier != nullptr ? earlier->document : open(scene.image);
  Job job = scene.program ? programs_.jobOf(*scene.program, device_, result, progress)
                          : jobOf(scene, result.document, device_);
  // A talk is better emulated, which its slides then say, than not given.
  if (job.device == "auto" && job.abilities().editable && !cuda::canCompile()) job.device = "emulator";
  if (scene.pass) job = stoppedAt(job, *scene.pass);
  PictureMaker& maker = tools.maker ? *tools.maker : tools.maker.emplace();
  maker.pool().dropIdle();
  if (scene.isSeries()) {
    result.jobs = runSeries(scene, job, tools, progress);
  } else if (scene.outcome && earlier == nullptr) {
    result.jobs = {{{}, {*scene.outcome}, maker.picturesOf(*scene.outcome, view.look.difference)}};
  } else {
    result.jobs = {runOnce(job, earlier, tools, progress)};
  }
  if (scene.program) turnToEvent(result);
  if (!view.times) {
    for (JobResult& each : result.jobs) finishPictures(each, view, maker);
  }
  if (view.memory) {
    countMemory(result, tools.devices.open("emulator"), progress);
    chooseWarps(result.jobs, view.lines);
  }
  addCode(scene, result);
  if (view.history) {
    result.history = std::make_shared<const Explanation>(
        historyIn(result, view.pin, tools.devices.open("emulator"), progress));
  }
  gl().glFinish();
  return result;
}

}  // namespace seamscope
