#include "gui/source/source_panel.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

#include "gui/labels.hpp"
#include "gui/source/code_editor.hpp"
#include "gui/source/message_list.hpp"

namespace seamscope {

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
    showPlace({path.toStdString(), line});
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
  const QWidget* owner = this;  // not window(), which a floating dock is
  while (owner->parentWidget() != nullptr) owner = owner->parentWidget();
  return {std::min(90 * editor_->fontMetrics().averageCharWidth(), owner->width() * 35 / 100), 600};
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

void SourcePanel::refreshBar() {
  const bool own = session_.job().recipe.has_value();
  for (int index = 0; index < chooser_->count(); ++index) {
    const QString path = chooser_->itemData(index).toString();
    const bool unsaved = path == file_.path() && file_.isModified();
    chooser_->setItemText(
        index, !own ? tr("%1, built in").arg(path == mainFile() ? subject_ : QFileInfo(path).fileName())
                    : QFileInfo(path).fileName() + (unsaved ? tr(" · not saved") : ""));
  }
  save_->setVisible(own);
  save_->setEnabled(file_.isModified());
  copy_->setVisible(!own);
  caveat_->setText(file_.caveat());
  caveat_->setVisible(!file_.caveat().isEmpty());
}

}  // namespace seamscope
