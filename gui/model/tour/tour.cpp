#include "gui/model/tour/tour.hpp"

#include <fmt/format.h>
#include "core/array/convert.hpp"
#include "core/compare/pixel_error.hpp"

#include "core/options/recipe_file.hpp"
#include "core/sample/sample_scene.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/qt_types.hpp"

namespace seamscope {

bool TourScene::hasTwin() const {
  if (!variants.empty() || !problem.empty()) return false;
  return job.abilities().hasFixedTwin || !fixedKernel.empty();
}

TourScene withWordsOf(const TourScene& written, TourScene shown) {
  std::tie(shown.title, shown.caption, shown.emulatedCaption, shown.text, shown.marks) =
      std::tie(written.title, written.caption, written.emulatedCaption, written.text, written.marks);
  shown.viewSettings.verdict = written.viewSettings.verdict;
  if (written.textOnly || written.program.has_value() != shown.program.has_value()) return shown;
  const bool showsTwin =
      written.fixed && recipeIn(shown.job) != nullptr && recipeIn(shown.job)->source == written.fixedKernel;
  if (showsTwin) {  // the main window knows it only as a file
    recipeIn(shown.job)->source = recipeIn(written.job)->source;
    shown.fixed = true;
  }
  if (shown.program || shown.job.workload->name() == written.job.workload->name()) {
    shown.fixedKernel = written.fixedKernel;
    shown.viewSettings.lines = written.viewSettings.lines;
    shown.viewSettings.linesOf = written.viewSettings.linesOf;
  }
  return shown;
}

Document documentOf(const SceneImage& image) {
  if (!image.open.image.empty()) return image.open;
  if (!image.files.empty()) {
    const Reading reading = readFiles(image.files);
    if (reading.unknown) throw Error(reading.unknown->whyNotRead.toStdString());
    return reading.document;
  }
  const QSize size = image.size.isValid() ? image.size : QSize(512, 512);
  if (image.pattern)
    return finished({generate(*image.pattern, {size.width(), size.height()})},
                    toQString(nameOf(*image.pattern)));
  static const Image sample = sampleScene();
  const Region middle =
      regionAround({sample.width() / 2, sample.height() / 2}, size.width(), size.height(), sample.layout());
  return finished({image.size.isValid() ? cropped(sample, middle) : sample}, QObject::tr("Sample scene"));
}

Job jobOf(const TourScene& scene, const Document& document, const std::string& device) {
  if (!scene.problem.empty()) throw Error(scene.problem);
  Job job = scene.job;
  job.image = document.image;
  job.device = device;
  job.rehearsed = true;
  if (!document.comparedWith.empty()) {
    job.workload = comparisonOf(document);
  } else if (Recipe* recipe = recipeIn(job)) {
    if (scene.fixed) recipe->source = scene.fixedKernel;
    loadRecipeImages(*recipe, document.axes);
  } else if (scene.fixed) {
    // The twin is shaken and traced as the faulty variant was, or its clean picture would prove nothing.
    std::tie(job.shake, job.trace) = std::pair(job.isShaken(), job.isTraced());
    switchVariant(job, variantOf(job).fixedTwin);
  }
  return job;
}

}  // namespace seamscope
