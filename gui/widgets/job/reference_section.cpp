#include "gui/widgets/job/reference_section.hpp"

#include <QComboBox>
#include <QProcess>
#include <QPushButton>

#include "core/filters/filter.hpp"
#include "core/recipe/recipe.hpp"
#include "core/support/text.hpp"
#include "gui/model/jobs.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/widgets/job/parameter_editor.hpp"
#include "gui/widgets/job/value_form.hpp"

namespace seamscope {
namespace {

enum Choice { Itself, BuiltInFilter, OwnFunction, ChosenFile, AnotherFile };
constexpr int choiceRole = Qt::UserRole + 1;

/// Quotes the words as QProcess::splitCommand() reads them.
template <typename Words>
std::string wordsText(const Words& words) {
  QStringList quoted;
  for (const auto& word : words) {
    const QString text = QString(word.c_str()).replace('"', R"(""")");
    quoted << (text.contains(' ') ? '"' + text + '"' : text);
  }
  return quoted.join(' ').toStdString();
}

}  // namespace

ReferenceSection::ReferenceSection(Session& session, KernelFiles& files)
    : Section(tr("Compare")),
      session_(session),
      files_(files),
      against_(new QComboBox),
      filterForm_(new QFormLayout),
      functionArguments_(new ValueForm("reference:")),
      build_(new QComboBox),
      tryAllBuilds_(new QPushButton(tr("Try every build"))),
      options_(new ValueForm("option:")) {
  against_->setObjectName("against");
  build_->setObjectName("build");
  build_->setAccessibleName(tr("build"));
  static_assert(allBuilds.size() == 6);
  build_->addItems({tr("debug (-G)"), tr("unoptimised (-O0)"), tr("optimised (-O1)"), tr("optimised (-O2)"),
                    tr("release (-O3)"), tr("with fast math")});
  tryAllBuilds_->setObjectName("tryAllBuildsButton");
  tryAllBuilds_->setCheckable(true);
  tryAllBuilds_->setToolTip(plainToolTip(
      tr("Compile and run the kernel in every build mode, and show the first that changes the result.")));
  against_->setToolTip(
      plainToolTip(tr("What to compare the result with. With \"itself\", the kernel is compared with other "
                      "runs of itself, such as one with another order of blocks.")));
  addField(form(), tr("with"), against_);
  filterForm_->setSpacing(form().spacing());
  form().addRow(filterForm_);
  form().addRow(functionArguments_);
  addField(form(), tr("build"), build_);
  addField(form(), "", tryAllBuilds_);
  tryAllBuilds_->setAccessibleName(tryAllBuilds_->text());
  form().addRow(options_);

  connect(against_, &QComboBox::activated, this, &ReferenceSection::choose);
  connect(build_, &QComboBox::activated, this,
          [this](int index) { editRecipe([=](Recipe& recipe) { recipe.build = allBuilds.at(index); }); });
  connect(tryAllBuilds_, &QPushButton::clicked, this,
          [this](bool on) { editRecipe([=](Recipe& recipe) { recipe.everyBuild = on; }); });
  connect(options_, &ValueForm::edited, this, &ReferenceSection::takeOptions);
  connect(functionArguments_, &ValueForm::edited, this, [this] {
    editRecipe([this](Recipe& recipe) {
      recipe.expectation.functionArguments = functionArguments_->typedArguments();
    });
  });
  connect(&session, &Session::jobChanged, this, &ReferenceSection::refresh, Qt::QueuedConnection);
  connect(&session, &Session::kernelChanged, this, &ReferenceSection::refresh);
  refresh();
}

void ReferenceSection::editRecipe(const std::function<void(Recipe&)>& edit) {
  if (session_.job().abilities().editable) session_.editJob([&](Job& job) { edit(*recipeIn(job)); });
}

void ReferenceSection::choose() {
  const std::string name = against_->currentData().toString().toStdString();
  const int choice = against_->currentData(choiceRole).toInt();
  if (choice == AnotherFile) files_.askForReference();
  if (choice == AnotherFile || choice == ChosenFile) return refresh();
  editRecipe([&](Recipe& recipe) {
    recipe.expectation = {.filter = choice == BuiltInFilter ? name : "",
                          .function = choice == OwnFunction ? name : ""};
  });
}

void ReferenceSection::takeOptions() {
  try {
    Recipe typed;
    for (const auto& [name, text] : options_->typed()) {
      if (name == "timeout") typed.timeoutSeconds = parseTimeout(text);
      for (const QString& word : QProcess::splitCommand(toQString(text))) {
        if (name == "defines") typed.defines.push_back(parseDefine(word.toStdString()));
        if (name == "include") typed.includeFolders.emplace_back(word.toStdString());
      }
    }
    editRecipe([&](Recipe& recipe) {
      std::tie(recipe.defines, recipe.includeFolders, recipe.timeoutSeconds) =
          std::tie(typed.defines, typed.includeFolders, typed.timeoutSeconds);
    });
  } catch (const Error& error) {
    emit files_.failed(error.what());
  }
}

void ReferenceSection::refresh() {
  const Recipe* recipe = recipeIn(session_.job());
  if (recipe == nullptr) return;
  listChoices(recipe->expectation);
  listFilterParameters(recipe->expectation);
  if (session_.kernel().errors.empty())
    functionArguments_->setValues(recipe->expectation.function.empty()
                                      ? std::vector<BoundValue>()
                                      : session_.kernel().referenceArguments);
  build_->setCurrentIndex(static_cast<int>(recipe->build));
  tryAllBuilds_->setChecked(recipe->everyBuild);
  const auto option = [](const char* name, const QString& help, const std::string& text,
                         const QString& hint) {
    return BoundValue{name, help.toStdString(), text.empty() ? hint.toStdString() : text, text.empty()};
  };
  options_->setValues(
      {option("defines", tr("Macros to define, as NAME or NAME=VALUE, with spaces between them."),
              wordsText(recipe->defines), tr("none")),
       option("include", tr("Folders in which to look for headers, with spaces between them."),
              wordsText(recipe->includeFolders), tr("beside the file")),
       option("timeout", tr("How many seconds a launch may take before it is stopped."),
              recipe->timeoutSeconds ? brief(*recipe->timeoutSeconds) : "", tr("automatic"))});
}

void ReferenceSection::listChoices(const Expectation& expectation) {
  against_->clear();
  const auto add = [this](const QString& text, Choice choice, const std::string& name, bool current) {
    against_->addItem(text, toQString(name));
    against_->setItemData(against_->count() - 1, choice, choiceRole);
    if (current) against_->setCurrentIndex(against_->count() - 1);
  };
  add(tr("itself"), Itself, "", expectation.isSelf());
  std::vector<std::string> functions = session_.kernel().functions;
  if (!expectation.function.empty() && std::ranges::count(functions, expectation.function) == 0)
    functions.push_back(expectation.function);
  for (const std::string& name : functions)
    add(toQString(name + "()"), OwnFunction, name, name == expectation.function);
  if (!expectation.file.path.empty())
    add(toQString(expectation.file.path.filename().string()), ChosenFile, "", true);
  add(tr("an image file…"), AnotherFile, "", false);
  for (const Filter& filter : builtInFilters())
    add(toQString(filter.name), BuiltInFilter, filter.name, filter.name == expectation.filter);
}

void ReferenceSection::listFilterParameters(const Expectation& expectation) {
  if (filter_ == std::pair(expectation.filter, expectation.filterParameters)) return;
  filter_ = {expectation.filter, expectation.filterParameters};
  while (filterForm_->rowCount() > 0) filterForm_->removeRow(0);
  if (expectation.filter.empty()) return;
  const Filter& filter = findFilter(expectation.filter);
  const Parameters values = filter.withDefaults(filter.defaultVariant(), expectation.filterParameters);
  for (const Parameter& parameter : filter.parameters) {
    addParameterEditor(
        *filterForm_, parameter, values.at(parameter.name), [this, &parameter](const ParameterValue& value) {
          filter_.second[parameter.name] = value;
          editRecipe([this](Recipe& recipe) { recipe.expectation.filterParameters = filter_.second; });
        });
  }
}

}  // namespace seamscope
