#pragma once

#include <QWidget>

#include "gui/source/edited_file.hpp"
#include "gui/source/kernel_files.hpp"

class QComboBox;
class QLabel;
class QPushButton;

namespace seamscope {

class CodeEditor;
class MessageList;

/// The job's kernel as source: a user's to edit and save, or a built-in one to read and copy.
class SourcePanel : public QWidget {
  Q_OBJECT

 public:
  SourcePanel(Session& session, KernelFiles& files);
  ~SourcePanel() override;

  /// Asks what is to become of unsaved edits. Returns false when the user would rather stay.
  bool mayLeave();
  /// Returns whether nothing is left unsaved.
  bool save();

  QSize sizeHint() const override;

 signals:
  void failed(const QString& message);

 private:
  void layOut();
  void followJob();
  void followState();
  void showBuiltIn();
  void showFile(const QString& path);
  void listFiles();
  void markLines();
  void refreshBar();

  Session& session_;
  KernelFiles& files_;
  CodeEditor* editor_;
  EditedFile file_;
  QComboBox* chooser_;
  QPushButton* save_;
  QPushButton* copy_;
  QLabel* caveat_;
  MessageList* messages_;
  std::vector<SourceMessage> marks_;
  /// The recipe's source, or the built-in filter and variant.
  QString subject_;
  /// Whether the editor has yet to go to the kernel.
  bool atStart_ = false;
};

}  // namespace seamscope
