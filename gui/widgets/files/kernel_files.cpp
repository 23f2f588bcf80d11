#include "gui/widgets/files/kernel_files.hpp"

#include <QDir>
#include <QFileDialog>
#include <QInputDialog>

#include <set>

#include "core/binding/trial_values.hpp"
#include "core/excerpt/built_in_copy.hpp"
#include "core/files/save_file.hpp"
#include "core/options/job_fields.hpp"
#include "core/options/recipe_file.hpp"
#include "core/support/text_file.hpp"
#include "gui/engine/background.hpp"
#include "gui/model/jobs.hpp"
#include "gui/model/settings.hpp"
#include "gui/widgets/files/image_dialogs.hpp"

namespace seamscope {
namespace {

/// A saved file is noticed after two polls. This interval keeps that a small part of the half second to a new
/// heatmap.
constexpr int sourcePollMilliseconds = 30;

QString imageFileFilter() {
  return KernelFiles::tr(
      "Images (*.png *.tif *.tiff *.npy *.npz *.flo *.csv *.tsv *.txt *.pgm *.ppm *.pfm *.bmp *.exr *.jpg)");
}

std::set<QString> imageFilesOf(const Recipe& recipe) {
  std::set<QString> paths{absolutePathOf(recipe.expectation.file.path)};
  for (const auto& named : recipe.buffers) paths.insert(absolutePathOf(named.second.file.path));
  return paths;
}

}  // namespace

KernelFiles::KernelFiles(Session& session, QWidget& window, const QString& recipeFile)
    : session_(session), window_(window), recipeFile_(recipeFile) {
  connect(&session, &Session::jobChanged, this, &KernelFiles::followFiles);
  connect(&session, &Session::kernelChanged, this, &KernelFiles::followFiles);
  followFiles();
}

void KernelFiles::ask(const QString& title, const QString& proposal, const QString& filter,
                      const std::function<void(const QString&)>& act) {
  const Recipe* recipe = recipeIn(session_.job());
  const QDir folder =
      QFileInfo(recipe != nullptr ? absolutePathOf(recipe->source) : session_.document().path).dir();
  QFileDialog& dialog = askForFile(&window_, title, folder, proposal, filter + tr(";;All files (*)"));
  const auto attempt = [this, act](const QString& path) {
    try {
      act(path);
    } catch (const std::exception&) {
      emit failed(currentErrorText());
    }
  };
  connect(&dialog, &QFileDialog::fileSelected, this, attempt);
}

void KernelFiles::askAndOpen() {
  ask(tr("Open a kernel"), "", tr("Kernels and recipes (*.cu *.cuh *.py *.toml)"),
      [this](const QString& path) { open(path); });
}

void KernelFiles::open(const QString& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  try {
    readTextFile(absolute.toStdString());  // a file that cannot be read leaves the job as it is
    if (isRecipeFile(path.toStdString())) {
      openRecipe(absolute);
    } else if (mayLeaveSource()) {
      ++newestRequest_;
      recipeFile_.clear();
      session_.editJob([&](Job& job) {
        job.workload = KernelWorkload(Recipe{absolute.toStdString()});
        job.block.reset();
        job.shake.reset();
        job.tolerance.reset();
      });
      emit opened();
    }
    addRecentFile(absolute);
  } catch (const Error& error) {
    emit failed(error.what());
  }
}

bool KernelFiles::mayLeaveFor(const Job& next) const {
  const Recipe* current = recipeIn(session_.job());
  const Recipe* wanted = recipeIn(next);
  return (current != nullptr && wanted != nullptr &&
          absolutePathOf(current->source) == absolutePathOf(wanted->source)) ||
         mayLeaveSource();
}

bool KernelFiles::giveWayTo(const Job& next) {
  if (!mayLeaveFor(next)) return false;
  ++newestRequest_;
  if (!sameKernels(next, session_.job())) recipeFile_.clear();
  return true;
}

void KernelFiles::openRecipe(const QString& path) {
  const Job stored = loadRecipe(path.toStdString());
  if (!mayLeaveFor(stored)) return;
  loadImagesAndRun(*recipeIn(stored), [this, stored, path](Job& job) {
    recipeFile_ = path;
    job.conversion = {stored.conversion.gray, stored.conversion.type, job.conversion.noise};
    std::tie(job.block, job.tolerance, job.scope, job.shake) =
        std::tie(stored.block, stored.tolerance, stored.scope, stored.shake);
  });
}

void KernelFiles::loadImagesAndRun(const Recipe& recipe, const std::function<void(Job&)>& alsoEdit) {
  const int request = ++newestRequest_;
  inBackground(
      *this,
      [recipe, axes = session_.document().axes] {
        Recipe loaded = recipe;
        loadRecipeImages(loaded, axes);
        return loaded;
      },
      [this, request, alsoEdit](const Recipe& loaded) {
        if (request != newestRequest_) return;
        session_.editJob([&](Job& job) {
          job.workload = KernelWorkload(loaded);
          if (alsoEdit) alsoEdit(job);
        });
        if (alsoEdit) emit opened();
      },
      [this](const QString& message) { emit failed(message); });
}

void KernelFiles::close() {
  if (!session_.job().abilities().editable || !mayLeaveSource()) return;
  ++newestRequest_;
  recipeFile_.clear();
  session_.editJob([this](Job& job) {
    job.workload = session_.builtIn();
    job.shake.reset();
    job.tolerance.reset();
  });
}

void KernelFiles::askForReference() {
  ask(tr("Choose an image to compare the result with"), "", imageFileFilter(), [this](const QString& path) {
    Recipe recipe = session_.job().workload.get<KernelWorkload>().recipe;
    recipe.expectation = {.file = {path.toStdString()}};
    loadImagesAndRun(recipe);
  });
}

void KernelFiles::askForInput() {
  QStringList pointers;
  qsizetype likeliest = 0;
  const KernelSummary& kernel = session_.kernel();
  for (const BoundValue& argument :
       kernel.call || !kernel.steps.empty() ? kernel.arguments() : std::vector<BoundValue>()) {
    const bool takesBuffer =
        argument.type.find('*') != std::string::npos || argument.isUnknown() || isStandIn(argument.value);
    if (!takesBuffer || pointers.contains(toQString(argument.name))) continue;
    if (argument.trial || argument.isUnknown()) likeliest = pointers.size();
    pointers << toQString(argument.name);
  }
  auto* dialog = new QInputDialog(&window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Add an input file"));
  dialog->setLabelText(tr("The kernel's parameter that gets the file:"));
  dialog->setComboBoxEditable(true);
  dialog->setComboBoxItems(pointers);
  dialog->setTextValue(pointers.value(likeliest));
  const auto askForFileOf = [this](const QString& name) {
    ask(tr("Choose the file for %1").arg(name), "", imageFileFilter(), [this, name](const QString& path) {
      if (!session_.job().abilities().editable) return;
      Job job = session_.job();
      std::ranges::find(jobFields(), std::string_view("--input"), &JobField::flag)
          ->read(job, (name.trimmed() + '=' + path).toStdString());
      loadImagesAndRun(*recipeIn(job));
    });
  };
  // Queued, so that the first dialog has closed before the second opens.
  connect(dialog, &QInputDialog::textValueSelected, this, askForFileOf, Qt::QueuedConnection);
  dialog->open();
}

void KernelFiles::askAndSaveRecipe() {
  if (!session_.job().abilities().editable) return;
  const QString proposal = recipeFile_.isEmpty()
                               ? QFileInfo(recipeIn(session_.job())->source).completeBaseName() + ".toml"
                               : recipeFile_;
  ask(tr("Save the recipe"), proposal, tr("Recipes (*.toml)"), [this](const QString& path) {
    saveRecipe(session_.job(), path);
    followFiles();
    emit saved(path);
  });
}

void KernelFiles::saveRecipe(const Job& job, const QString& path) {
  saveBytes(path.toStdString(), recipeText(job, QFileInfo(path).absolutePath().toStdString()));
  recipeFile_ = path;
  watches_.erase(path);
}

void KernelFiles::askAndCopyBuiltIn() {
  if (session_.job().workload.as<FilterWorkload>() == nullptr || session_.document().image.empty()) return;
  ask(tr("Save a copy to edit"), QString("my-%1.cu").arg(session_.builtIn().filter->name.c_str()),
      tr("Kernels (*.cu)"), [this](const QString& path) { copyBuiltIn(path); });
}

void KernelFiles::copyBuiltIn(const QString& path) {
  const Job& job = session_.job();
  const BuiltInCopy copy =
      copyOfBuiltIn(job, prepareInput(job.image, job.conversion).image, path.toStdString());
  saveBytes(path.toStdString(), copy.source);
  // The dialog asked about the source alone, so a recipe that is there already stays.
  const QFileInfo source(path);
  QString recipe = source.dir().filePath(source.completeBaseName() + ".toml");
  for (int number = 2; QFileInfo::exists(recipe); ++number)
    recipe = source.dir().filePath(QString("%1-%2.toml").arg(source.completeBaseName()).arg(number));
  saveRecipe(copy.job, recipe);
  session_.setJob(copy.job);
  emit opened();
}

void KernelFiles::followFiles() {
  const Recipe* recipe = recipeIn(session_.job());
  std::set<QString> wanted;
  if (recipe != nullptr) {
    wanted = imageFilesOf(*recipe);
    wanted.insert({recipeFile_, absolutePathOf(recipe->source)});
    for (const std::string& file : session_.kernel().files) wanted.insert(absolutePathOf(file));
    for (const SourceMessage& error : session_.kernel().errors)
      wanted.insert(absolutePathOf(error.place.file));
    wanted.erase("");
  }
  std::erase_if(watches_, [&](const auto& watch) { return !wanted.contains(watch.first); });
  for (const QString& path : wanted) {
    const auto [watch, isNew] = watches_.try_emplace(path, sourcePollMilliseconds);
    if (!isNew) continue;
    watch->second.follow(path, FileStamp::of(path));
    // Queued, since reacting may end this very watch.
    connect(&watch->second, &FileWatch::changed, this, &KernelFiles::react, Qt::QueuedConnection);
  }
}

void KernelFiles::noteSaved(const QString& path) {
  watches_.erase(path);
  followFiles();
  session_.runAfresh();
}

void KernelFiles::react(const QString& path) {
  const Recipe* recipe = recipeIn(session_.job());
  if (recipe == nullptr) return;
  if (path == recipeFile_) return open(path);
  if (imageFilesOf(*recipe).contains(path)) return loadImagesAndRun(*recipe);
  session_.runAfresh();
  emit changedOnDisk(path);
}

}  // namespace seamscope
