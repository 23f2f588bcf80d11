#include "gui/windows/tour_editor/tour_editor.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScreen>

#include "core/options/toml_file.hpp"
#include "gui/model/tour/line_numbers.hpp"
#include "gui/model/tour/tour_file.hpp"
#include "gui/widgets/common/labels.hpp"
#include "gui/windows/tour_editor/line_picker.hpp"
#include "gui/windows/tour_editor/scene_list.hpp"
#include "gui/windows/tour_editor/slide_preview.hpp"

namespace seamscope {
namespace {

QPushButton* addButton(QBoxLayout& row, const char* name, const QString& text, const QString& tip,
                       const QKeySequence& shortcut, const std::function<void()>& act) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setAutoDefault(false);
  button->setShortcut(shortcut);
  button->setAccessibleName(tip);
  button->setToolTip(plainToolTip(
      shortcut.isEmpty() ? tip : QString("%1 (%2)").arg(tip, shortcut.toString(QKeySequence::NativeText))));
  if (act) QObject::connect(button, &QPushButton::clicked, button, act);
  row.addWidget(button);
  return button;
}

}  // namespace

TourEditor::TourEditor(const std::filesystem::path& path, const std::string& device, WindowScene windowScene,
                       QWidget* parent)
    : QDialog(parent),
      file_(path),
      windowScene_(std::move(windowScene)),
      list_(new SceneList),
      preview_(new SlidePreview(device)),
      form_(new SceneForm),
      picker_(new LinePicker),
      lines_(new QLineEdit),
      sourceName_(makeLabel("muted")),
      problem_(makeSelectableParagraph("problem")) {
  setObjectName("tourEditor");
  setWindowTitle(tr("Edit %1").arg(toQString(path.filename().string())).replace("[*]", "[*][*]"));
  problem_->setObjectName("tourProblem");
  problem_->hide();
  auto* slide = new QVBoxLayout;
  slide->setSpacing(8);
  slide->addWidget(makeHeading(tr("Slide")));
  slide->addWidget(preview_, 1);
  auto* columns = new QGridLayout;
  columns->setSpacing(16);
  columns->addLayout(makeSceneColumn(), 0, 0, 2, 1);
  columns->addLayout(slide, 0, 1);
  columns->addWidget(makeCodeColumn(), 0, 2);
  columns->addWidget(form_, 1, 1, 1, 2);
  columns->setColumnStretch(1, 1);
  columns->setRowStretch(0, 1);
  auto* page = new QVBoxLayout(this);
  page->setContentsMargins(16, 12, 16, 12);
  page->setSpacing(12);
  page->addLayout(columns, 1);
  page->addWidget(problem_);
  page->addLayout(makeFooter());
  resize(QSize(1400, 760).boundedTo(screen()->availableSize() - QSize(32, 64)));

  connect(list_, &SceneList::currentRowChanged, this, &TourEditor::choose);
  connect(list_, &SceneList::moveWanted, this, &TourEditor::moveScene);
  connect(form_, &SceneForm::edited, this, &TourEditor::setKeys);
  connect(preview_, &SlidePreview::finished, this, &TourEditor::showLines);
  connect(picker_, &LinePicker::picked, this,
          [this](const std::set<int>& lines) { setLines(toQString(lineNumbersText(lines))); });
  connect(lines_, &QLineEdit::editingFinished, this, [this] {
    if (lines_->isModified()) setLines(lines_->text());
  });
}

QLayout* TourEditor::makeSceneColumn() {
  auto* buttons = new QHBoxLayout;
  addButton(*buttons, "addScene", tr("Add"), tr("Add a scene after this one"), {}, {})
      ->setMenu(makeAddMenu());
  conditions_.emplace_back(addButton(*buttons, "sceneUp", "↑", tr("Move this scene up"),
                                     Qt::CTRL | Qt::Key_Up, [this] { moveScene(index_, index_ - 1); }),
                           [this] { return index_ > 0; });
  conditions_.emplace_back(addButton(*buttons, "sceneDown", "↓", tr("Move this scene down"),
                                     Qt::CTRL | Qt::Key_Down, [this] { moveScene(index_, index_ + 1); }),
                           [this] { return index_ + 1 < count(); });
  const auto remove = [this] {
    rearrange(index_, [this] { file_.change([this](TourText& text) { text.remove(index_); }); });
  };
  conditions_.emplace_back(
      addButton(*buttons, "deleteScene", tr("Delete"), tr("Delete this scene"), {}, remove),
      [this] { return count() > 1; });
  list_->addAction("", QKeySequence::Delete, this, remove)->setShortcutContext(Qt::WidgetShortcut);
  list_->setFixedWidth(33 * fontMetrics().averageCharWidth());
  auto* column = new QVBoxLayout;
  column->setSpacing(8);
  column->addWidget(makeHeading(tr("Scenes")));
  column->addWidget(list_, 1);
  column->addLayout(buttons);
  return column;
}

QMenu* TourEditor::makeAddMenu() {
  auto* menu = new QMenu(this);
  const auto offer = [&](const char* name, const QString& label,
                         const std::function<std::string(const TourText&)>& make) {
    menu->addAction(label, this, [this, make] { add(make); })->setObjectName(name);
  };
  offer("addTitleSlide", tr("A &Title Slide"),
        [this](const TourText&) { return textOf({.title = tr("Title").toStdString(), .textOnly = true}); });
  offer("addTextSlide", tr("A Slide of Te&xt"), [this](const TourText&) {
    return textOf({.caption = tr("Heading").toStdString(), .textOnly = true});
  });
  offer("addWindowScene", tr("What the Main &Window Shows"),
        [this](const TourText&) { return textOf(windowScene_(file_.tour().path)); });
  offer("copyScene", tr("A &Copy of This Scene"),
        [this](const TourText& text) { return text.scene(index_); });
  return menu;
}

QWidget* TourEditor::makeCodeColumn() {
  lines_->setObjectName("sceneLines");
  lines_->setAccessibleName(tr("Lines to show"));
  lines_->setPlaceholderText(tr("Click the lines to show, or type 4, 12-16"));
  picker_->setFixedWidth(46 * fontMetrics().averageCharWidth());
  auto* heading = new QHBoxLayout;
  heading->addWidget(makeHeading(tr("Lines of code")), 1);
  heading->addWidget(sourceName_);
  auto* part = new QWidget;
  auto* column = new QVBoxLayout(part);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addLayout(heading);
  column->addWidget(picker_, 1);
  column->addWidget(lines_);
  return part;
}

QLayout* TourEditor::makeFooter() {
  auto* row = new QHBoxLayout;
  const auto hasPicture = [this] { return !scene().textOnly; };
  conditions_.emplace_back(
      addButton(*row, "undoEdit", tr("Undo"), tr("Take the last change back"), QKeySequence::Undo,
                [this] { rearrange(index_, [this] { file_.undo(); }); }),
      [this] { return file_.canUndo(); });
  conditions_.emplace_back(
      addButton(*row, "redoEdit", tr("Redo"), tr("Make that change again"), QKeySequence::Redo,
                [this] { rearrange(index_, [this] { file_.redo(); }); }),
      [this] { return file_.canRedo(); });
  row->addWidget(makeLabel("muted", tr("Each change is saved at once.")), 1);
  conditions_.emplace_back(addButton(*row, "openScene", tr("Open in the Main Window"),
                                     tr("Change the scene's kernel, settings or zoom there"), {},
                                     [this] {
                                       form_->flush();
                                       emit sceneWanted(index_);
                                     }),
                           hasPicture);
  addButton(*row, "replaceScene", tr("Take the Main Window's View"),
            tr("Show what the main window shows, and keep this scene's words"), {},
            [this] { takeWindowScene(); });
  addButton(*row, "presentScene", tr("Present"), tr("Present from this scene"), Qt::Key_F11, [this] {
    form_->flush();
    emit presentWanted(index_);
  });
  addButton(*row, "closeEditor", tr("Close"), tr("Close the editor"), {}, [this] { reject(); });
  return row;
}

std::string TourEditor::textOf(const TourScene& scene) const {
  return sceneText(scene, file_.tour().path.parent_path());
}

void TourEditor::showProblem(const QString& message) {
  problem_->setText(message);
  problem_->setVisible(!message.isEmpty());
}

bool TourEditor::attempt(const std::function<void()>& work) {
  QString message;
  try {
    work();
  } catch (const std::exception&) {
    message = currentErrorText();
  }
  showProblem(message);
  index_ = std::min(index_, count() - 1);
  return message.isEmpty();
}

void TourEditor::choose(int index) {
  showProblem("");
  form_->flush();
  index_ = std::clamp(index, 0, count() - 1);
  showChosen();
}

void TourEditor::reload() {
  form_->flush();
  try {
    if (!file_.reload()) return;
  } catch (const std::exception&) {
    return showProblem(currentErrorText());
  }
  showProblem("");
  index_ = std::min(index_, count() - 1);
  emit scenesMoved();
  showChosen();
}

bool TourEditor::rearrange(int next, const std::function<void()>& work) {
  form_->flush();
  const bool done = attempt(work);
  if (done) index_ = std::clamp(next, 0, count() - 1);
  emit scenesMoved();
  showChosen();
  return done;
}

void TourEditor::add(const std::function<std::string(const TourText&)>& make) {
  if (rearrange(index_ + 1,
                [&] { file_.change([&](TourText& text) { text.insert(index_ + 1, make(text)); }); }))
    form_->startTyping();
}

void TourEditor::moveScene(int from, int to) {
  if (from != to) rearrange(to, [&] { file_.change([&](TourText& text) { text.move(from, to); }); });
}

void TourEditor::takeWindowScene() {
  rearrange(index_, [this] {
    file_.change([this](TourText& text) {
      text.replace(index_, textOf(withWordsOf(scene(), windowScene_(file_.tour().path))));
    });
  });
}

void TourEditor::setKeys(const KeyValues& keys) {
  const std::string& first = keys.begin()->first;
  const bool isTyped = first == "title" || first == "text" || first.ends_with("caption");
  // It stays set if the file turns out to have changed, and the fields then belong to another scene.
  bool outdated = true;
  attempt([&] {
    file_.change(
        [&](TourText& text) {
          outdated = false;
          for (const auto& [key, value] : keys) text.setKey(index_, key, value);
        },
        isTyped ? fmt::format("{} {}", index_, first) : "");
  });
  if (outdated) return showChosen();
  form_->loadChoices(scene());
  refresh();
}

void TourEditor::setLines(const QString& typed) {
  std::string lines;
  if (!attempt([&] { lines = lineNumbersText(parseLineNumbers(typed.toStdString())); })) return;
  lines_->setModified(false);
  // Lines are shown unless `code` says otherwise.
  setKeys({{"lines", lines.empty() ? "" : inToml(lines)}, {"code", lines.empty() ? "true" : ""}});
}

void TourEditor::showChosen() {
  lines_->setModified(false);
  picker_->setEnabled(false);  // it has the last scene's source until this one has run
  form_->load(scene());
  refresh();
}

void TourEditor::refresh() {
  list_->showScenes(file_.tour(), index_);
  for (const auto& [button, isOfUse] : conditions_) button->setEnabled(isOfUse());
  preview_->showScene(scene(), index_, count());
  showLines();
}

void TourEditor::showLines() {
  const std::set<int>& chosen = scene().viewSettings.lines;
  if (!lines_->isModified()) lines_->setText(toQString(lineNumbersText(chosen)));
  const SceneResult* result = preview_->result();
  picker_->setChosen(chosen);
  if (result == nullptr) return;
  const Excerpt listing = scene().title ? Excerpt() : result->listing;
  picker_->showListing(listing, result->line);
  picker_->setEnabled(true);
  sourceName_->setText(toQString(listing.title).right(32));
  lines_->setEnabled(!listing.lines.empty() || !chosen.empty());
}

void TourEditor::done(int result) {
  const bool hadProblem = problem_->isVisible();
  form_->flush();
  if (hadProblem || !problem_->isVisible()) QDialog::done(result);
}

void TourEditor::changeEvent(QEvent* event) {
  QDialog::changeEvent(event);
  if (event->type() == QEvent::ActivationChange) isActiveWindow() ? reload() : form_->flush();
}

void TourEditor::hideEvent(QHideEvent* /*event*/) {
  form_->flush();
}

}  // namespace seamscope
