#include "gui/source/source_panel.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QTextBlock>

#include "gpu/source/built_in_copy.hpp"
#include "gui/labels.hpp"
#include "gui/source/code_editor.hpp"
#include "gui/source/message_list.hpp"

namespace seamscope {
namespace {

/// With the comment and template head that stand directly above it.
void showFunction(CodeEditor& editor, QTextBlock line) {
  while (line.previous().isValid() &&
         (line.previous().text().startsWith("//") || line.previous().text().startsWith("template")))
    line = line.previous();
  editor.showLine(line.blockNumber() + 1, true);
}

}  // namespace

SourcePanel::SourcePanel(Session& session, KernelFiles& files)
    : session_(session),
      files_(files),
      editor_(new CodeEditor),
      file_(*editor_),
      chooser_(new QComboBox),
      save_(new QPushButton(tr("Save and Run"))),
      copy_(new QPushButton(tr("Edit a Copy…"))),
      caveat_(makeParagraph("problem")),
      messages_(new MessageList) {
  layOut();
  files.mayLeaveSource = [this] { return mayLeave(); };
  connect(&session, &Session::jobChanged, this, &SourcePanel::followJob);
  connect(&session, &Session::stateChanged, this, &SourcePanel::followState);
  connect(&files, &KernelFiles::changedOnDisk, this, [this](const QString& path) {
    if (path == file_.path()) file_.noteChangeOnDisk();
    refreshBar();
  });
  connect(editor_, &CodeEditor::saveWanted, this, &SourcePanel::save);
  connect(editor_, &CodeEditor::modificationChanged, this, &SourcePanel::refreshBar);
  connect(save_, &QPushButton::clicked, this, &SourcePanel::save);
  connect(copy_, &QPushButton::clicked, &files, &KernelFiles::askAndCopyBuiltIn);
  connect(chooser_, &QComboBox::activated, this, [this] { showFile(chooser_->currentData().toString()); });
  connect(messages_, &MessageList::placeChosen, this, [this](const QString& path, int line) {
    showFile(path);
    if (path != file_.path()) return;
    editor_->showLine(line);
    editor_->setFocus();
  });
  followJob();
}

SourcePanel::~SourcePanel() {
  editor_->disconnect(this);  // its document still changes as it goes
}

void SourcePanel::layOut() {
  setObjectName("sourcePanel");
  setAttribute(Qt::WA_StyledBackground);
  editor_->setObjectName("sourceEditor");
  editor_->setAccessibleName(tr("Source"));
  chooser_->setObjectName("sourceFile");
  chooser_->setAccessibleName(tr("File"));
  chooser_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  save_->setObjectName("saveSourceButton");
  save_->setToolTip(tr("Ctrl+S in the editor"));
  copy_->setObjectName("editCopyButton");
  caveat_->setObjectName("sourceCaveat");
  caveat_->setContentsMargins(14, 0, 14, 6);
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(12, 4, 10, 8);
  bar->setSpacing(6);
  bar->addWidget(chooser_, 1);
  bar->addWidget(save_);
  bar->addWidget(copy_);
  auto* split = new QSplitter(Qt::Vertical);
  split->addWidget(editor_);
  split->addWidget(messages_);
  split->setCollapsible(0, false);
  split->setSizes({7000, 3000});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(bar);
  column->addWidget(caveat_);
  column->addWidget(split, 1);
}

QSize SourcePanel::sizeHint() const {
  return {std::min(90 * editor_->fontMetrics().averageCharWidth(),
                   parentWidget()->parentWidget()->width() * 36 / 100),
          600};
}

bool SourcePanel::mayLeave() {
  if (!file_.isModified()) return true;
  QMessageBox question(QMessageBox::Question, tr("Save your edits?"),
                       tr("%1 has edits that are not saved.").arg(QFileInfo(file_.path()).fileName()),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  question.setTextFormat(Qt::PlainText);
  const int answer = question.exec();
  if (answer == QMessageBox::Discard) file_.open(QString(file_.path()));
  refreshBar();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SourcePanel::save() {
  if (editor_->isReadOnly()) return true;
  try {
    if (file_.isModified() && !file_.save()) return false;
  } catch (const Error& error) {
    emit failed(error.what());
    return false;
  }
  refreshBar();
  files_.noteSaved(file_.path());
  return true;
}

void SourcePanel::followJob() {
  const Job& job = session_.job();
  const QString subject = job.recipe ? absolutePathOf(job.recipe->source) : toQString(nameOf(job));
  if (std::exchange(subject_, subject) == subject) return;
  marks_ = messages_->showMessagesOf(session_);
  atStart_ = job.recipe.has_value();
  job.recipe ? file_.open(subject) : showBuiltIn();
  listFiles();
  markLines();
}

void SourcePanel::showBuiltIn() {
  file_.showOnly(toQString(builtInSource(session_.job())));
  const QTextCursor kernel =
      editor_->document()->find(toQString("void " + mainKernelOf(session_.job()) + "("));
  if (!kernel.isNull()) showFunction(*editor_, kernel.block());
}

void SourcePanel::followState() {
  const Session::State state = session_.state();
  if (state == Session::State::Starting || state == Session::State::Running || !session_.job().recipe) return;
  marks_ = messages_->showMessagesOf(session_);
  listFiles();
  markLines();
  const std::vector<BoundStep>& steps = session_.kernel().steps;
  if (!std::exchange(atStart_, false) || file_.isModified()) return;
  if (const QList<int> marked = editor_->markedLines(); !marked.isEmpty())
    return editor_->showLine(marked.first());
  const auto main = std::ranges::find(session_.job().recipe->steps, Step::When::Each, &Step::when) -
                    session_.job().recipe->steps.begin();
  if (main < std::ssize(steps) && absolutePathOf(steps[main].place.file) == file_.path())
    showFunction(*editor_, editor_->document()->findBlockByNumber(steps[main].place.line - 1));
}

void SourcePanel::showFile(const QString& path) {
  if (session_.job().recipe && path != file_.path() && mayLeave()) file_.open(path);
  listFiles();
  markLines();
}

void SourcePanel::listFiles() {
  QStringList paths{subject_};
  for (const std::string& file : session_.kernel().files) paths << absolutePathOf(file);
  if (!file_.path().isEmpty()) paths << file_.path();
  paths.removeDuplicates();
  chooser_->clear();
  for (const QString& path : paths) chooser_->addItem(path, path);
  chooser_->setCurrentIndex(std::max(chooser_->findData(file_.path()), 0));
  refreshBar();
}

void SourcePanel::markLines() {
  QMap<int, QString> lines;
  for (const auto& [place, text] : marks_) {
    if (absolutePathOf(place.file) == file_.path() && !lines.contains(place.line))
      lines[place.line] = toQString(text);
  }
  editor_->setMessages(lines);
}

void SourcePanel::refreshBar() {
  const bool own = session_.job().recipe.has_value();
  for (int index = 0; index < chooser_->count(); ++index) {
    const QString path = chooser_->itemData(index).toString();
    const bool unsaved = path == file_.path() && file_.isModified();
    chooser_->setItemText(index, !own ? tr("%1, built in").arg(path)
                                      : QFileInfo(path).fileName() + (unsaved ? tr(" · not saved") : ""));
  }
  save_->setVisible(own);
  save_->setEnabled(file_.isModified());
  copy_->setVisible(!own);
  caveat_->setText(file_.caveat());
  caveat_->setVisible(!file_.caveat().isEmpty());
}

}  // namespace seamscope
