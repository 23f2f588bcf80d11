#include "gui/windows/tour_editor/scene_form.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

#include "core/options/toml_file.hpp"
#include "gui/model/readout.hpp"
#include "gui/model/tour/caption.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "gui/widgets/common/labels.hpp"

namespace seamscope {
namespace {

struct SceneSwitch {
  const char* key;
  const char* label;
  const char* tip;
  bool (*isOn)(const TourScene&);
  bool (*applies)(const TourScene&);
};

bool showsOneRun(const TourScene& scene) {
  return scene.program || (scene.job.abilities().runsKernel && !scene.isSeries());
}

constexpr std::array<SceneSwitch, 7> sceneSwitches{{
    {"verdict", "Verdict", "Turn it off to let the audience guess. Y shows it on stage.",
     [](const TourScene& scene) { return scene.viewSettings.verdict; },
     [](const TourScene&) { return true; }},
    {"code", "Code", "The lines that you choose on the right, or else those that matter.",
     [](const TourScene& scene) { return scene.viewSettings.code; },
     [](const TourScene& scene) { return showsOneRun(scene) || scene.viewSettings.memory; }},
    {"history", "Footprint", "What a pixel read, beside what its neighbour did.",
     [](const TourScene& scene) { return scene.viewSettings.history; }, showsOneRun},
    {"memory", "Warp", "What one warp loads or stores, in place of the pictures.",
     [](const TourScene& scene) { return scene.viewSettings.memory; },
     [](const TourScene& scene) {
       return scene.program || (scene.job.abilities().runsKernel && !scene.viewSettings.times);
     }},
    {"events", "Events", "The program's launches and copies.",
     [](const TourScene& scene) { return scene.viewSettings.events; },
     [](const TourScene& scene) { return scene.program.has_value(); }},
    {"fixed", "Fix", "Run the corrected kernel in place of the faulty one.",
     [](const TourScene& scene) { return scene.fixed; },
     [](const TourScene& scene) { return scene.hasTwin(); }},
    {"grid", "Block grid", "Lines between the blocks.",
     [](const TourScene& scene) { return scene.viewSettings.look.grid; },
     [](const TourScene&) { return true; }},
}};

std::string captionValue(const QString& typed) {
  return typed.isEmpty() ? "" : inToml(asCaption(typed));
}

QWidget* rowOf(const std::vector<QWidget*>& parts, int spacing) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(spacing);
  for (QWidget* part : parts) layout->addWidget(part);
  layout->addStretch();
  return row;
}

}  // namespace

SceneForm::SceneForm()
    : title_(new QLineEdit),
      caption_(new QLineEdit),
      emulatedCaption_(new QLineEdit),
      text_(new QPlainTextEdit),
      marks_(new QComboBox),
      viewRow_(makeViewButtons()),
      switchRow_(makeSwitches()) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setColumnStretch(1, 1);
  const auto add = [&](QWidget* field, const char* name, const QString& label) {
    field->setObjectName(name);
    field->setAccessibleName(label);
    const int row = grid->rowCount();
    grid->addWidget(labels_[field] = makeLabel("muted", label), row, 0);
    grid->addWidget(field, row, 1, field == marks_ ? Qt::AlignLeft : Qt::Alignment());
  };
  add(title_, "sceneTitle", tr("Title"));
  add(caption_, "sceneCaption", tr("Caption"));
  add(emulatedCaption_, "sceneEmulatedCaption", tr("With no GPU"));
  add(text_, "sceneText", tr("Text"));
  add(marks_, "sceneMarks", tr("Marks"));
  add(viewRow_, "sceneViews", tr("Pictures"));
  add(switchRow_, "sceneSwitches", tr("Show"));
  caption_->setToolTip(
      plainToolTip(tr("These names in braces are replaced by figures from the run: {wrong}, {percent}, "
                      "{largest}, {cause}, {line}, {block}, {time}, {kernel}.")));
  text_->setPlaceholderText(tr("One point to a line. Indent a line to explain the point above it."));
  text_->setTabChangesFocus(true);
  marks_->addItems({tr("Bullets"), tr("Numbers"), tr("Check marks"), tr("None")});

  pause_.setSingleShot(true);
  pause_.setInterval(400);
  connect(&pause_, &QTimer::timeout, this, &SceneForm::flush);
  connect(title_, &QLineEdit::textEdited, this,
          [this](const QString& typed) { watch("title", inToml(typed.toStdString())); });
  connect(caption_, &QLineEdit::textEdited, this,
          [this](const QString& typed) { watch("caption", captionValue(typed)); });
  connect(emulatedCaption_, &QLineEdit::textEdited, this,
          [this](const QString& typed) { watch("emulated_caption", captionValue(typed)); });
  connect(text_, &QPlainTextEdit::textChanged, this, [this] {
    // The key is what makes a scene a slide of text, so there it stays even when it is empty.
    const std::string typed = text_->toPlainText().toStdString();
    watch("text", typed.empty() && (!scene_.textOnly || scene_.title) ? "" : inToml(typed));
  });
  connect(marks_, &QComboBox::activated, this, [this](int index) {
    emit edited({{"marks", inToml(markWords.at(index))}});
  });
}

QWidget* SceneForm::makeViewButtons() {
  std::vector<QWidget*> buttons;
  for (const View view : allViews) {
    auto* button = new QToolButton;
    button->setObjectName("scene" + nameOf(view));
    button->setText(nameOf(view));
    button->setCheckable(true);
    buttons.push_back(views_[view] = button);
    connect(button, &QToolButton::clicked, this, [this, view] {
      // A series has one view, so there a click chooses it.
      std::vector<std::string> words;
      for (const auto& [each, other] : views_) {
        if (scene_.isSeries() ? each == view : other->isChecked())
          words.push_back(viewWords.at(static_cast<std::size_t>(each)));
      }
      words.empty() ? loadChoices(scene_) : emit edited({{"views", inToml(words)}});
    });
  }
  return rowOf(buttons, 4);
}

QWidget* SceneForm::makeSwitches() {
  std::vector<QWidget*> boxes;
  for (const SceneSwitch& each : sceneSwitches) {
    auto* box = new QCheckBox(tr(each.label));
    box->setObjectName(QString("%1Switch").arg(each.key));
    box->setToolTip(plainToolTip(tr(each.tip)));
    boxes.push_back(switches_[each.key] = box);
    connect(box, &QCheckBox::clicked, this, [this, key = each.key](bool on) {
      emit edited({{key, on ? "true" : "false"}});
    });
  }
  return rowOf(boxes, 14);
}

void SceneForm::watch(const std::string& key, const std::string& value) {
  typed_[key] = value;
  pause_.start();
}

void SceneForm::flush() {
  pause_.stop();
  if (!typed_.empty()) emit edited(std::exchange(typed_, {}));
}

void SceneForm::startTyping() {
  QLineEdit* first = scene_.title ? title_ : caption_;
  first->setFocus();
  first->selectAll();
}

void SceneForm::load(const TourScene& scene) {
  title_->setText(toQString(scene.title.value_or("")));
  caption_->setText(toQString(scene.caption));
  emulatedCaption_->setText(toQString(scene.emulatedCaption));
  for (QLineEdit* field : {title_, caption_, emulatedCaption_}) field->setCursorPosition(0);
  text_->setPlainText(toQString(scene.text));
  typed_.clear();
  caption_->setPlaceholderText(scene.textOnly ? "" : tr("With none, the slide gives the finding"));
  text_->setFixedHeight((scene.textOnly ? 7 : 2) * text_->fontMetrics().lineSpacing() + 20);
  for (const auto& [field, shown] :
       std::map<QWidget*, bool>{{title_, scene.title.has_value()},
                                {caption_, !scene.title},
                                {emulatedCaption_, !scene.title && !scene.emulatedCaption.empty()},
                                {marks_, scene.textOnly && !scene.title},
                                {viewRow_, !scene.textOnly},
                                {switchRow_, !scene.textOnly && !scene.title}}) {
    field->setVisible(shown);
    labels_.at(field)->setVisible(shown);
  }
  loadChoices(scene);
}

void SceneForm::loadChoices(const TourScene& scene) {
  scene_ = scene;
  const ViewSettings& view = scene.viewSettings;
  marks_->setCurrentIndex(static_cast<int>(scene.marks));
  for (const auto& [each, button] : views_)
    button->setChecked(!view.times && (scene.isSeries() ? view.views.back() == each
                                                        : std::ranges::count(view.views, each) > 0));
  for (const SceneSwitch& each : sceneSwitches) {
    switches_.at(each.key)->setChecked(each.isOn(scene));
    switches_.at(each.key)->setVisible(each.applies(scene));
  }
}

}  // namespace seamscope
